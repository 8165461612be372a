"""The parser turns a letter's text into each player's orders, or into doubts about them.

`quotations` marks what the sender did not write. `tokens` and `lines` split the rest, `blocks`
gathers each bob's lines, and `orders` parses them. `submissions` divides the result among the
players, and asks `prose` whether the other words matter.
"""
