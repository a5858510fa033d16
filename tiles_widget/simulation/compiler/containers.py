"""Tuples, lists, dicts and texts in the heap of `values`. None of these reads or writes outside it."""

from tiles_widget.engine.chance import below
from tiles_widget.engine.flat import Ints
from tiles_widget.support.compiler import jitable

from .values import (
    DICT,
    EMPTY,
    FROZEN,
    HEADER,
    HEAP_SIZE,
    ITEMS,
    LIST,
    NONE,
    ROOM,
    SET,
    SIZE,
    TEXT,
    TOP,
    TUPLE,
    VALUES,
    address_of,
    equal,
    give_up,
    kind_of,
    less,
    number,
    same,
    tagged,
)

NOT_FOUND = -1


@jitable
def new(heap: Ints, kind: int, room: int) -> int:
    """An empty container. If the heap is full, it has no room."""
    address = heap[TOP]
    end = address + HEADER + (2 * room if kind == DICT else room)
    if end > HEAP_SIZE:
        return tagged(kind, EMPTY + give_up(heap))
    heap[TOP] = end
    heap[address + SIZE], heap[address + ROOM], heap[address + ITEMS] = 0, room, address + HEADER
    return tagged(kind, address)


@jitable
def fill(heap: Ints, container: int, item: int) -> None:
    """Add to a container that was made with room enough."""
    address = address_of(container)
    size = heap[address + SIZE]
    if size < heap[address + ROOM]:
        heap[heap[address + ITEMS] + size] = item
        heap[address + SIZE] = size + 1


@jitable
def fill_pair(heap: Ints, pairs: int, key: int, value: int) -> None:
    """The same for a dict that does not have the key."""
    address = address_of(pairs)
    if heap[address + SIZE] < heap[address + ROOM]:
        heap[heap[address + ITEMS] + heap[address + ROOM] + heap[address + SIZE]] = value
        fill(heap, pairs, key)


@jitable
def _make_room(heap: Ints, container: int) -> None:
    """For one more item."""
    address = address_of(container)
    size, items = heap[address + SIZE], heap[address + ITEMS]
    if size < heap[address + ROOM]:
        return
    larger = address_of(new(heap, kind_of(container), 2 * size + 4))
    if larger == EMPTY or address == EMPTY:
        return
    for place in range(size):
        heap[heap[larger + ITEMS] + place] = heap[items + place]
        if kind_of(container) == DICT:
            heap[heap[larger + ITEMS] + heap[larger + ROOM] + place] = heap[items + size + place]
    heap[address + ROOM], heap[address + ITEMS] = heap[larger + ROOM], heap[larger + ITEMS]


@jitable
def gather(heap: Ints, container: int, item: int) -> None:
    """Add to a tuple or a list that is being made."""
    _make_room(heap, container)
    fill(heap, container, item)


@jitable
def _can_change(heap: Ints, container: int, kind: int) -> bool:
    if kind_of(container) == kind and address_of(container) >= heap[FROZEN]:
        return True
    return bool(give_up(heap))


@jitable
def append(heap: Ints, container: int, item: int) -> int:
    if _can_change(heap, container, LIST):
        gather(heap, container, item)
    return NONE


@jitable
def remove(heap: Ints, container: int, item: int) -> int:
    place = index(heap, container, item)
    address = address_of(container)
    if _can_change(heap, container, LIST) and heap[address + SIZE]:
        heap[address + SIZE] -= 1
        for later in range(heap[address + ITEMS] + place, heap[address + ITEMS] + heap[address + SIZE]):
            heap[later] = heap[later + 1]
    return NONE


@jitable
def length(heap: Ints, container: int) -> int:
    if not TEXT <= kind_of(container) <= SET:
        return give_up(heap)
    size: int = heap[address_of(container) + SIZE]
    return size


@jitable
def length_in_order(heap: Ints, container: int) -> int:
    """Of something to loop over. The order of a set is Python's own secret."""
    return give_up(heap) if kind_of(container) == SET else length(heap, container)


@jitable
def nth(heap: Ints, container: int, place: int) -> int:
    """What a loop would meet at a place that is below the `length`."""
    address = address_of(container)
    skipped = heap[address + ROOM] if kind_of(container) == VALUES else 0
    item: int = heap[heap[address + ITEMS] + skipped + place]
    return item


@jitable
def view_of(heap: Ints, pairs: int, kind: int) -> int:
    """The `KEYS` or the `VALUES` of a dict."""
    return tagged(kind, address_of(pairs)) if kind_of(pairs) == DICT else give_up(heap)


@jitable
def _place_of_key(heap: Ints, pairs: int, key: int) -> int:
    if kind_of(key) > TEXT:
        give_up(heap)
    for place in range(length(heap, pairs)):
        if same(heap, nth(heap, pairs, place), key):
            return place
    return NOT_FOUND


@jitable
def _place_of(heap: Ints, container: int, item: int) -> int:
    kind = kind_of(container)
    if kind == TEXT and (kind_of(item) != TEXT or length(heap, item) != 1):
        give_up(heap)
    if kind_of(item) > TEXT and kind >= DICT and kind != VALUES:
        give_up(heap)
    for place in range(length(heap, container)):
        if equal(heap, nth(heap, container, place), item):
            return place
    return NOT_FOUND


@jitable
def contains(heap: Ints, container: int, item: int) -> bool:
    return _place_of(heap, container, item) != NOT_FOUND


@jitable
def index(heap: Ints, container: int, item: int) -> int:
    place = _place_of(heap, container, item)
    return give_up(heap) if place == NOT_FOUND or kind_of(container) > LIST else place


@jitable
def count(heap: Ints, container: int, item: int) -> int:
    if not TUPLE <= kind_of(container) <= LIST:
        return give_up(heap)
    found = 0
    for place in range(length(heap, container)):
        found += int(equal(heap, nth(heap, container, place), item))
    return found


@jitable
def get(heap: Ints, pairs: int, key: int, default: int) -> int:
    values = view_of(heap, pairs, VALUES)
    place = _place_of_key(heap, pairs, key) if values else NOT_FOUND
    return default if place == NOT_FOUND else nth(heap, values, place)


@jitable
def _address_at(heap: Ints, container: int, key: int) -> int:
    """Where `container[key]` lies, or `NOT_FOUND`."""
    kind, address = kind_of(container), address_of(container)
    if TEXT <= kind <= LIST:
        place, size = number(heap, key), heap[address + SIZE]
        place += size if place < 0 else 0
        return int(heap[address + ITEMS] + place) if 0 <= place < size else NOT_FOUND
    place = _place_of_key(heap, container, key) if kind == DICT else NOT_FOUND
    return NOT_FOUND if place == NOT_FOUND else int(heap[address + ITEMS] + heap[address + ROOM] + place)


@jitable
def item_at(heap: Ints, container: int, key: int) -> int:
    address = _address_at(heap, container, key)
    return give_up(heap) if address == NOT_FOUND else int(heap[address])


@jitable
def set_item(heap: Ints, container: int, key: int, value: int) -> None:
    is_dict = kind_of(container) == DICT
    if not _can_change(heap, container, DICT if is_dict else LIST):
        return
    address = _address_at(heap, container, key)
    if address != NOT_FOUND:
        heap[address] = value
    elif is_dict:
        _make_room(heap, container)
        fill_pair(heap, container, key, value)
    else:
        give_up(heap)


@jitable
def _end_of_slice(heap: Ints, given: int, size: int, if_none: int) -> int:
    if given == NONE:
        return if_none
    place = number(heap, given)
    return max(place + size, 0) if place < 0 else min(place, size)


@jitable
def sliced(heap: Ints, container: int, lower: int, upper: int) -> int:
    if not TUPLE <= kind_of(container) <= LIST:
        return give_up(heap)
    size = length(heap, container)
    start, stop = _end_of_slice(heap, lower, size, 0), _end_of_slice(heap, upper, size, size)
    part = new(heap, kind_of(container), max(stop - start, 0))
    for place in range(start, stop):
        fill(heap, part, nth(heap, container, place))
    return part


@jitable
def insert_in_order(heap: Ints, items: int, keys: int, item: int, key: int, falling: bool) -> None:
    """Into two lists that are being made. Equal keys keep their order, as in `sorted`."""
    gather(heap, items, item)
    gather(heap, keys, key)
    for place in range(min(length(heap, items), length(heap, keys)) - 1, 0, -1):
        earlier = nth(heap, keys, place - 1)
        if not (less(heap, earlier, key) if falling else less(heap, key, earlier)):
            break
        for first in (heap[address_of(items) + ITEMS], heap[address_of(keys) + ITEMS]):
            heap[first + place - 1], heap[first + place] = heap[first + place], heap[first + place - 1]


@jitable
def choice(heap: Ints, options: int, luck: int) -> int:
    return item_at(heap, options, below(luck, length(heap, options)))
