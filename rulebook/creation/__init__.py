"""Making a knight.

A preset lists its steps as data. Pages need only `drafts`, which keeps the choices and works out
what they come to, `asked`, which is what they draw, and `chance`, which chooses for the player.
"""
