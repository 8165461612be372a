"""At the postal game master's desk orders come in, and receipts and reports go out."""
