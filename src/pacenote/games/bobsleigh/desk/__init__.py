"""The postal game master's desk: orders in; receipts, adjudication and reports out."""
