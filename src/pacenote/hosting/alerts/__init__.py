"""Alerts by email, chat and Web Push. Only the operator says where the server may send."""
