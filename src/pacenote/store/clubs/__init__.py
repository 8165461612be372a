"""What is stored of drivers, clubs and seasons."""
