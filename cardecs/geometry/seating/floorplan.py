"""The whole table: the viewer at its foot, rivals along its top and sides, and the centre."""

from collections.abc import Sequence

from cardecs.geometry.motion import clamp
from cardecs.geometry.seating.needs import Floorplan, Needs, Seat
from cardecs.geometry.seating.packing import GAP, Block, Item, Plot, packed, sizes_from, wrapped
from cardecs.geometry.seating.spreads import Sides, in_an_oval, trick_places
from cardecs.geometry.seating.stations import Station, own_station, rival_station, side_card
from cardecs.geometry.seating.tableaux import tableaux_in
from cardecs.geometry.shapes import Place, Rect

_ZOOMS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
_SMALLEST_SHARED = 44
"""Rather than have cards in the centre narrower than this, everything shrinks."""
_RIVALS_FRONT = 0.78
_CRAMPED = 0.68
_ROOM_BESIDE_A_RIVAL = 250
_USUAL_SHAPE = 1.4


def floorplan(needs: Needs) -> Floorplan:
    """Its lengths are `zoom` points each, where plates at full size would leave too little room."""
    sides = sides_of(needs)
    for zoom in _ZOOMS:
        width, height, strip, box = (
            length / zoom for length in (needs.width, needs.height, needs.strip, needs.box)
        )
        plan = _Planner(needs._replace(width=width, height=height, strip=strip, box=box), sides)
        if plan.fits:
            break
    seats = tuple(plan.plates), tuple(plan.vacancies)
    return Floorplan(plan.plots, *seats, plan.trick, plan.towards, plan.centre, plan.ledge, zoom)


def sides_of(needs: Needs) -> Sides:
    """The two sides have as many seats each, so that partners face each other."""
    rivals = len(needs.seats) - 1
    along = int((needs.width + GAP) // (needs.narrow_plate[0] + 2 * GAP))
    most = along if needs.is_tall else int(needs.width // 270)
    if rivals < 2 + needs.is_tall or needs.has_tableaux or (needs.is_busy and rivals <= most):
        return 0, rivals, 0
    each = 1 if rivals < (8 if needs.is_squat else 6) else 2
    while rivals - 2 * each > along:
        each += 1
    return each, rivals - 2 * each, each


class _Planner:
    """Works inwards: the viewer's station, the row along the top, the sides, and what is left."""

    def __init__(self, needs: Needs, sides: Sides) -> None:
        self.needs, self.sides, self.fits = needs, sides, True
        self.plots: dict[int, Plot] = {}
        self.plates = [Rect(0, 0, 0, 0)] * len(needs.seats)
        self.vacancies = [Plot(Rect(0, 0, 0, 0), 0)] * len(needs.seats)
        own, card = own_station(needs)
        self._seat(0, own.at(needs.width / 2, own.height))
        self.ledge = own.height
        self._largest = card * (1.0 if needs.has_text else 0.92)
        if needs.is_laid_down:
            self._lay_down()
        each, top, _ = self.sides
        left, right = range(each, 0, -1), range(each + top + 1, len(needs.seats))
        columns = self._column_width(left), self._column_width(right)
        self._opposite = range(each + 1, each + top + 1)
        self._spans: list[Rect] = []
        """For what lies in front of each seat opposite. With no height, it needs a band."""
        ceiling, corner = self._seat_the_top(max(columns))
        if needs.has_tableaux and not (needs.seats[0].hands or needs.is_tall):
            self.ledge = 0.0
        # Words would lie over the viewer's own cards, and not over an empty centre.
        strip = max(needs.strip, needs.box * needs.has_tableaux)
        floor = max(self.ledge + strip, own.height) + GAP * 0.8
        room = Rect(columns[0] + GAP * bool(each), floor, needs.width - columns[1], ceiling)
        room = room._replace(right=room.right - GAP * bool(each))
        if not each or corner.right > room.left:
            room = room._replace(top=min(ceiling, corner.bottom - GAP / 2))
        self._level = room.centre[1]
        seat = self._seat_the_tableaux if needs.has_tableaux else self._seat_the_fronts
        self.centre, below = seat(room)
        self._fill_the_centre()
        foot = floor if needs.width < 900 else self.ledge + GAP / 2
        below = min(below, corner.bottom - GAP)
        self._seat_a_side(left, Rect(0, foot, columns[0], below))
        self._seat_a_side(right, Rect(needs.width - columns[1], foot, needs.width, below))

    def _seat(self, number: int, station: Station) -> None:
        self.plates[number] = station.plate
        self.plots |= station.plots

    def _lay(self, block: Block, box: Rect, at: tuple[float, float]) -> None:
        self.fits &= not block.rows or block.fits(box.width, box.height)
        self.plots |= block.plots(*at)

    def _lay_down(self) -> None:
        """The viewer's front needs no band, so the middle need not make way for it."""
        needs, (seat, *rivals) = self.needs, self.needs.seats
        box = Rect.around(self.plots[hand.pile].box for hand in seat.hands)
        self._lay_in_front(0, box, self._largest, needs.width / 2)
        self.needs = needs._replace(seats=(seat._replace(front=(), has_front=False), *rivals))

    def _column_width(self, numbers: Sequence[int]) -> float:
        needs, seats = self.needs, [self.needs.seats[number] for number in numbers]
        if not seats:
            return 0.0
        width = needs.narrow_plate[0]
        if needs.width >= 900:
            piles = max(wrapped(seat.side, 160, side_card(needs)).width for seat in needs.seats)
            width = needs.plate[0] + (piles + GAP) * bool(piles)
        if any(hand.is_open for seat in seats for hand in seat.hands):
            return max(width, needs.width * (0.33 if needs.is_tall else 0.24))
        # Beside a trick, what lies in front of a seat comes and goes, and must not move it.
        has_front = any(seat.has_front for seat in seats) and not needs.trick
        return max(width, needs.width * 0.22 * has_front)

    def _seat_the_top(self, column: float) -> tuple[float, Rect]:
        """Return how far down the row comes, and the box of the piles that are put aside."""
        needs, count = self.needs, len(self._opposite)
        seats = [needs.seats[number] for number in self._opposite]
        most = needs.width * (0.3 if needs.is_tall else 0.22)
        aside = packed(needs.aside, most, needs.height * 0.22, min(self._largest * 0.72, 66))
        least = needs.plate[0] + 60 if count < 2 or not needs.is_tall else needs.narrow_plate[0]
        if is_open := any(hand.is_open for seat in seats for hand in seat.hands):
            least = needs.width * 0.7 / count
        inset = aside.width + GAP * bool(needs.aside)
        if is_in_the_row := needs.width - 2 * inset >= count * least:
            rounded = min(column * 0.6, (needs.width - count * (least + GAP)) / 2)
            inset = max(inset, rounded * (count > 1 and not is_open))
            if needs.trick and self.sides[0] and count > 1 and not is_open:
                # Each then sits over their card of the trick.
                inset = max(inset, (needs.width - count * (least + 3 * GAP)) / 2)
        else:
            inset = 0.0
            aside = packed(needs.aside, needs.width / 2, needs.height * 0.12, aside.card)
        each, depth = (needs.width - 2 * inset + GAP) / max(count, 1), 0.0
        tall = needs.height * (0.25 if needs.is_tall or count > 1 else 0.21)
        for index, (number, seat) in enumerate(zip(self._opposite, seats, strict=True)):
            left = inset + index * each
            station = rival_station(needs, seat, each - GAP, tall, self._largest * 0.9)
            x, span = left + (each - GAP) / 2, Rect(left, 0, left + each - GAP, 0)
            free = each - 3 * GAP - station.bounds.width
            is_beside = needs.has_supply and not (needs.is_tall or is_open or needs.has_tableaux)
            if is_beside and free > _ROOM_BESIDE_A_RIVAL:
                x, top = left - station.bounds.left, needs.height
                span = Rect(span.right - free, top - station.height, span.right, top)
            # Two keep their piles on the inside, so that their plates are even about the middle.
            is_mirrored = (count, index) == (2, 1) and span.height == 0
            self._seat(number, station.at(x, needs.height, is_mirrored=is_mirrored))
            self._spans.append(span)
            self.fits &= station.width <= each
            depth = max(depth, station.height + GAP / 2)
        top = needs.height - depth * (not is_in_the_row)
        corner = Rect(0, top - aside.height, aside.width, top)
        self._lay(aside, corner, corner.centre)
        return needs.height - depth, corner

    def _seat_the_fronts(self, room: Rect) -> tuple[Rect, float]:
        """Give a band to the viewer and one to the top row. Return the rest, and the sides' top."""
        needs, beside, home = self.needs, None, self.needs.width / 2
        card, near, far, spare = self._bands(room, needs.middle)
        self._shared = card
        if near and (block := self._middle_made_way(room, card)) is not None:
            beside = room._replace(right=room.left + block.width + 2 * GAP)
            room, self._shared = room._replace(left=beside.right + GAP), block.card
            card, near, far, spare = self._bands(room, ())
            if needs.has_supply:
                # Cards in play must not look like more of the supply.
                card, home = max(min(card, block.card * 0.85), _SMALLEST_SHARED), room.centre[0]
        self.fits &= spare >= 0 and (card >= _SMALLEST_SHARED or card == self._largest)
        near, far = (band + min(band * 1.1, max(spare, 0) * 0.36) for band in (near, far))
        if not needs.is_laid_down:
            self._lay_in_front(0, room._replace(top=room.bottom + near - GAP), card, home)
        for number, box in zip(self._opposite, self._spans, strict=True):
            x = box.centre[0]
            if box.height == 0:
                box = box._replace(bottom=room.top - far + GAP, top=room.top)
            if len(self._spans) > 1:
                box = box._replace(left=box.left + GAP / 2, right=box.right - GAP / 2)
            self._lay_in_front(number, box, card * _RIVALS_FRONT, x)
        centre = room._replace(bottom=room.bottom + near, top=room.top - far)
        return centre if beside is None else beside._replace(top=centre.top), centre.top

    def _seat_the_tableaux(self, room: Rect) -> tuple[Rect, float]:
        laid = tableaux_in(self.needs, room, [span.width for span in self._spans], self._largest)
        self._shared = laid.shared_card
        self.fits &= laid.fits
        self._lay(laid.own, room, (room.centre[0], room.bottom + laid.own.height / 2))
        for block, span in zip(laid.rivals, self._spans, strict=True):
            box = room._replace(left=span.left, right=span.right)
            self._lay(block, box, (span.centre[0], room.top - block.height / 2))
        return laid.centre, laid.centre.top

    def _middle_made_way(self, room: Rect, card: float) -> Block | None:
        """The middle to the left of the viewer's front, if its cards would be larger there."""
        needs = self.needs
        if card >= self._largest * _CRAMPED or needs.is_tall or self.sides[0]:
            return None
        share, scale = (0.62, 1.0) if needs.has_supply else (0.3, 0.8)
        _, _, far, _ = self._bands(room, ())
        size = room.width * share, room.height - far
        block = packed(needs.middle, *size, self._largest * scale)
        return block if block.fits(*size) and block.card > card * 1.1 else None

    def _bands(self, room: Rect, middle: Sequence[Item]) -> tuple[float, float, float, float]:
        """The largest card that fits, the near and far bands' depths, and the height left over."""
        needs = self.needs
        spans = zip(self._opposite, self._spans, strict=True)
        opposite = [needs.seats[number] for number, box in spans if box.height == 0]
        for card in sizes_from(self._largest):
            near, far = _band(needs.seats[:1], card), _band(opposite, card * _RIVALS_FRONT)
            trick = card * needs.trick * 2.1 if needs.shares_centre or not middle else 0.0
            between = max(wrapped(middle, room.width, card).height, trick)
            if (spare := room.height - near - far - between) >= 0:
                break
        return card, near, far, spare

    def _lay_in_front(self, number: int, box: Rect, card: float, x: float) -> None:
        """At the edge of the box that is nearest the seat, and as near to `x` as it can be."""
        block = packed(self.needs.seats[number].front, box.width, box.height, card)
        self.fits &= not block.rows or block.fits(*box.size)
        card = block.card if block.rows else card
        x = clamp(x, box.left + block.width / 2, box.right - block.width / 2)
        depth = block.height or card * _USUAL_SHAPE
        y = box.top - depth / 2 if number else box.bottom + depth / 2
        self.plots |= block.plots(x, y)
        x = min(x + (block.width / 2 + GAP + card / 2) * bool(block.rows), box.right - card / 2)
        self.vacancies[number] = Plot(Rect.at(x, y, 0, 0), card)

    def _fill_the_centre(self) -> None:
        needs, box, middle = self.needs, self.centre, self.centre
        if needs.shares_centre:
            box, middle = _parted(box, needs.middle, self._shared)
        elif needs.box > needs.strip:
            raised = middle._replace(bottom=max(middle.bottom, self.ledge + needs.box + GAP / 2))
            if packed(needs.middle, raised.width, raised.height, self._shared).fits(*raised.size):
                middle = raised
        largest = self._shared * (0.75 if needs.shares_centre else 1.0)
        block = packed(needs.middle, middle.width, middle.height, largest)
        self._lay(block, middle, block.centred(middle))
        shape, (left, below, right, above) = needs.trick or _USUAL_SHAPE, needs.trick_margins
        box = Rect(box.left + left, box.bottom + below, box.right - right, box.top - above)
        card, places = trick_places(self.sides, box, shape, self._largest, needs.width / 2)
        rows = (max(place.y for place in places) - places[0].y) / (card * shape)
        if needs.width >= 900 and self.sides[0] in (1, 2) and self.sides[1] > 1 and rows < 1.5:
            # The ends of the strip are free, since its words are centred.
            room = box.grown(-card / 2)._replace(bottom=places[0].y - needs.strip * (not below))
            plates = [self.plates[number].centre[0] for number in self._opposite]
            places = in_an_oval(places, card, plates, room)
        self.towards: tuple[Place, ...] = tuple(places)
        bounds = Rect.around(place.bounds(card, card * needs.trick) for place in places)
        self.trick = Plot(bounds, card)
        self.fits &= not needs.trick or card >= min(_SMALLEST_SHARED, self._largest)

    def _seat_a_side(self, numbers: Sequence[int], column: Rect) -> None:
        """From the top down."""
        each = (column.height + GAP) / max(len(numbers), 1)
        for index, number in enumerate(numbers):
            seat, top = self.needs.seats[number], column.top - index * each
            tall = (each - GAP) * (0.6 if seat.has_front else 1.0)
            station = rival_station(self.needs, seat, column.width, tall, self._largest * 0.8)
            spare = each - GAP - station.height
            self.fits &= spare >= -0.01 and station.width <= column.width + 0.01
            card = self._shared * _RIVALS_FRONT
            kept = min(spare, _band([seat], card) * (0.7 if self.needs.trick else 1.5))
            # A lone seat is level with the centre, where it can be.
            level = column.top - self._level - station.height / 2
            drop = level if len(numbers) == 1 else (spare - kept) / 2
            top -= max(0.0, min(drop, spare - kept))
            # It keeps to the window's edge, however wide the column becomes.
            is_right, inset = column.left > 0, max(-station.bounds.left, station.width / 2)
            inset = min(inset, column.width / 2)
            x = column.right - inset if is_right else inset
            self._seat(number, station.at(x, top, is_mirrored=is_right))
            box = column._replace(top=top - station.height - GAP / 2)
            box = box._replace(bottom=column.top - (index + 1) * each + GAP)
            self._lay_in_front(number, box, card, self.plates[number].centre[0])


def _band(seats: Sequence[Seat], card: float) -> float:
    """The depth of one row of what may lie in front of these seats."""
    kept = [seat for seat in seats if seat.has_front]
    depths = (Block(((item,),), card).height for seat in kept for item in seat.front)
    return max(depths, default=card * _USUAL_SHAPE) + GAP if kept else 0.0


def _parted(centre: Rect, middle: Sequence[Item], card: float) -> tuple[Rect, Rect]:
    """For the trick and for the middle: side by side, with the trick centred if it can be."""
    if centre.height > centre.width:
        block = packed(middle, centre.width, centre.height * 0.4, card * 0.75)
        edge = centre.top - block.height
        return centre._replace(top=edge - GAP), centre._replace(bottom=edge)
    block = packed(middle, centre.width * 0.45, centre.height, card * 0.75)
    edge = centre.left + block.width
    right = centre.right - block.width * (centre.width - 2 * block.width > card * 3.6)
    return centre._replace(left=edge + GAP, right=right - GAP), centre._replace(right=edge)
