"""Alerts by email and chat. Only the operator says where the server may send."""
