"""What `import pacenote` offers. Import it from there: these modules may move."""
