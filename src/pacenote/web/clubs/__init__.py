"""The pages of drivers, clubs, seasons and rounds."""
