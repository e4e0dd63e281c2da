"""Damaged copies of good files, and what a reader makes of them."""

import contextlib
import json
import re
import signal
import tomllib

from hypothesis import strategies as st

import cardecs as cx

_HANG_SECONDS = 10
_TOKEN = re.compile(rb'"[^"\n]*"|\'[^\'\n]*\'|-?[\w.#]+')
_WORD = re.compile(rb"[\w?]+")
_NUMBERS = [0, -1, 1, 2, 3, 7, 99, 1000, 10**6, 2**31, 2**53 - 1, 2**63, -(2**63), 10**30, 10**99]
_TEXTS = ["", " ", "\0", "\ud800", "\x1b[2J", "[/b]", "{0}", "{", "%s", "~nobody/x.png", "..", "/"]
_TEXTS += ["a" * 5000, "a/" * 3000, "٣", "²", "-", "#", "a#0", "x.py", "\n", "İ", "1e9", "-AS"]
_VALUES = [*_NUMBERS, *_TEXTS, None, True, 0.5, 1e308, [], {}, [[]], [None], {"": {}}, [{}]]
_RAW = [
    *(json.dumps(value).encode() for value in _VALUES),
    *(text.encode(errors="surrogatepass") for text in _TEXTS),
    *(b"NaN", b"nan", b"inf", b"-Infinity", b"1e999999999", b"1e-999999999", b"9" * 5000),
    *(b"0x" + b"f" * 5000, b"1979-05-27", b"07:32:00", b"\xff", b"\xef\xbb\xbf", b'"', b"\r"),
    *(b"[" * depth + b"]" * depth for depth in (60, 300, 900, 5000)),
]

values = st.recursive(
    st.sampled_from(_VALUES) | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def mutated(data, random):
    """One to three slips: in its bytes, its lines, a token, a word, or a value of its tree."""
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        data = random.choice((_bytes, _lines, _token, _token, _word, _tree, _tree))(data, random)
    return data


def with_a_value(data, value, random):
    """The value in some place of a JSON or TOML file, or as some token of any other."""
    if (tree := _parsed(data)) and (places := list(_places(tree))):
        holder, key = random.choice(places)
        holder[key] = value
        return _written(tree, data)
    return _swapped(data, _TOKEN, str(value).encode(errors="surrogatepass"), random)


def is_read(reader, path, data):
    """False for a clear refusal. Any other error is raised, and so is a hang."""
    path.write_bytes(data)
    try:
        with _no_hang():
            reader.check(path)
    except cx.InputError as error:
        message = str(error)
    else:
        return True
    assert 10 < len(message) < 1500, f"A message of {len(message)} letters: {message[:200]}"
    return False


@contextlib.contextmanager
def _no_hang():
    class Hang(BaseException):
        pass

    def give_up(*_):
        raise Hang

    if not hasattr(signal, "SIGPROF"):
        yield
        return
    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
    try:
        yield
    except Hang as hang:
        raise AssertionError("It hangs").with_traceback(hang.__traceback__) from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _bytes(data, random):
    # An archive's directory is at its end, and a picture's header at its start.
    low, high = random.choice(((0, len(data)), (0, 100), (max(0, len(data) - 2500), len(data))))
    at = random.randint(low, high)
    before, after = data[:at], data[at:]
    changed = before + random.randbytes(1) + after[1:]
    cut = before + after[random.randint(1, 20) :]
    return random.choice((before, changed, changed, cut, before + random.choice(_RAW) + after))


def _lines(data, random):
    lines = data.split(b"\n")
    line = lines.pop(random.randrange(len(lines)))
    for _ in range(random.randrange(3)):
        lines.insert(random.randint(0, len(lines)), line)
    return b"\n".join(lines)


def _token(data, random, pattern=_TOKEN):
    others = pattern.findall(data) or _RAW
    return _swapped(data, pattern, random.choice(random.choice((_RAW, others))), random)


def _word(data, random):
    return _token(data, random, _WORD)


def _swapped(data, pattern, token, random):
    start, end = random.choice([found.span() for found in pattern.finditer(data)] or [(0, 0)])
    return data[:start] + token + data[end:]


def _tree(data, random):
    if not (tree := _parsed(data)) or not (places := list(_places(tree))):
        return _token(data, random)
    holder, key = random.choice(places)
    if random.random() < 0.25:
        del holder[key]
    else:
        # A value of the same type gets past the first checks, to the rules.
        alike = [v for v in (*_VALUES, *(h[k] for h, k in places)) if type(v) is type(holder[key])]
        holder[key] = json.loads(json.dumps(random.choice(random.choice((_VALUES, alike, alike)))))
    return _written(tree, data)


def _parsed(data):
    if len(data) > 4000 or b"[" * 50 in data:
        return None
    with contextlib.suppress(ValueError, TypeError):
        parse = json.loads if data.startswith(b"{") else tomllib.loads
        return json.loads(json.dumps(parse(data.decode())))
    return None


def _places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _places(tree[key])


def _written(tree, like):
    text = json.dumps(tree) if like.startswith(b"{") else "\n".join(_toml_entries(tree))
    return text.encode()


def _toml_entries(table):
    return (f"{json.dumps(key)} = {_toml(value)}" for key, value in table.items())


def _toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(_toml_entries(value))}}}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)
