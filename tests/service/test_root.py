"""Handing a function the parts of the service that it names."""

import pytest

from service.games.commands import Games
from service.root import Service
from service.settings import Settings


def test_keyword_only_parameters_get_the_parts_of_their_names():
    def handler(job, *, games: Games):
        return job, games

    service = Service(Settings())
    assert service.inject(handler)("a job") == ("a job", service.games)


def test_a_part_of_another_type_is_refused_before_any_call():
    def handler(*, lobby: Games):
        pass

    with pytest.raises(TypeError, match="handler wants lobby"):
        Service(Settings()).inject(handler)
