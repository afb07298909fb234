"""Who wins a trick, a round and the game. Nothing here needs a ``State``.

A public helper checks its arguments, then calls the function that holds the rule. The engine,
whose values are already sound, calls the rule directly.
"""
