"""The course editor. A draft is its TOML text, which the browser holds."""
