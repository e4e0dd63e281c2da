"""Pure arithmetic of the table.

One unit is the distance between neighbouring columns, so piles at whole numbers sit side by side
with a gutter. x runs right, y runs away from the player and z up. Angles are degrees clockwise.
A place is a card's centre. Times are seconds.
"""
