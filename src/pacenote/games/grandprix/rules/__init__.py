"""The rules have a file for each chapter, and `GrandPrix` ties them together."""
