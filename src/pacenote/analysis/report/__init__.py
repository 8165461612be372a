"""A balance report: what the races show, in words first and then in pictures."""
