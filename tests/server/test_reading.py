"""Fuzzing what a server reads: the bytes of a request, and requests that are well formed."""

import contextlib
import json

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardecs.errors import InputError
from cardecs.protocol import requests
from cardecs.protocol.codec import Encoder
from cardecs.protocol.messages import Answer
from cardecs.protocol.requests import Request
from cardecs.server.sockets import read_hello, read_request

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
JSON = st.recursive(SCALARS, lambda of: st.lists(of, max_size=3) | st.dictionaries(st.text(), of))
FIELDS = {kind.__name__.lower(): kind.__struct_fields__ for kind in requests.Ask.__args__}
NUMBERS = st.integers(-2, 30) | st.integers()
WORDS = st.sampled_from(
    ["undo", "hint", "hurry", "restart", "help", "page", "deal", "stock", "hands"]
)
LIKELY = {
    "fields": st.lists(st.tuples(WORDS, SCALARS), max_size=2),
    "options": st.lists(st.tuples(WORDS, SCALARS), max_size=2),
    "cards": st.lists(NUMBERS, max_size=4),
    "choice": st.fixed_dictionaries({"offer": NUMBERS, "amount": NUMBERS}),
    **dict.fromkeys(["name", "what", "to", "text", "pile"], WORDS | st.text(max_size=5)),
    **dict.fromkeys(["seconds", "speed", "x", "y"], st.floats(allow_nan=False)),
}


def asks(value_for):
    def of_kind(tag):
        values = {name: value_for(name) for name in FIELDS[tag]}
        return st.fixed_dictionaries({"type": st.just(tag), **values})

    return st.sampled_from(sorted(FIELDS)).flatmap(of_kind)


def likely(name):
    is_a_flag = name.startswith("is_") or name in ("agrees", "autoplays", "reveal")
    return st.booleans() if is_a_flag else LIKELY.get(name, NUMBERS)


def envelope(ask, revision=1, number=1):
    return json.dumps({"version": 1, "message": {"id": number, "revision": revision, "ask": ask}})


@given(st.binary(max_size=60) | JSON.map(json.dumps) | asks(lambda _: JSON).map(envelope))
@settings(max_examples=150)
def test_any_bytes_are_a_request_or_an_input_error(data):
    with contextlib.suppress(InputError):
        assert isinstance(read_request(data), Request)
    with pytest.raises(InputError):
        read_hello(data)


@pytest.mark.parametrize(
    "data", ["[" * 16_000, '{"a":' * 3_000, envelope({"type": "say", "text": "\ud800"})]
)
def test_deep_or_broken_json_is_refused(data):
    with pytest.raises(InputError, match="cannot be read"):
        read_request(data)


def test_another_version_is_named():
    data = json.loads(Encoder(None).encode(Request(1, 1, requests.Start()))) | {"version": 2}
    with pytest.raises(InputError, match="speaks version 2"):
        read_request(msgspec.json.encode(data))


@pytest.mark.parametrize("name", ["klondike", "hearts", "holdem", "blackjack"])
def test_any_request_that_can_be_read_is_answered_and_fails_no_rule(bench, name):
    table = bench(name, people=1)
    guests, numbers = [table.join("Ann"), table.join("Bo")], iter(range(1, 10**6))

    @given(asks(likely), st.sampled_from(guests))
    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    def send(ask, guest):
        try:
            request = read_request(envelope(ask, guest.client.prompt.revision, next(numbers)))
        except InputError:
            return
        guest.send(request)
        is_answered = any(isinstance(m, Answer) and m.id == request.id for m in guest.heard)
        assert is_answered or request.ask == requests.Do("hint")
        assert table.logged == []

    send()
