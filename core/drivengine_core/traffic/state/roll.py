"""The roll: for each slot, bits that say what this step has to do about its car.

`locate` writes it afresh, on any thread. So the stages that take one car after another read two
bytes of each, and open only the few records that need them.
"""

ATTENDED = 1  # `act` has to look at it
NEAR = 2  # it is not distant
MOVES = 4
DECIDES = 8
NOTED = 16  # `index` has something to do for it
OUT_OF_LANE = 32  # it holds in a step that works out the occupancies
WANTS_ROUTE = 64
WAITS_FOR_ROUTE = 128  # as others have this step's searches
ASKS = 256  # `resolve` has something to do for it
MAY_GO = 512  # it is worth asking whether to remove it
LOOSE = 1024  # it is in no lane's list, so people look out for it
