"""Reading and saving the files that users keep."""
