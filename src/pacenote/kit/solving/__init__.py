"""What every solver needs: compiling, telling its progress, and keeping what it has solved."""
