"""All that a game imports, besides `pacenote.core`."""
