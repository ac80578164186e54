"""A tournament as JSON."""

from service.tournaments.state import Entrant, Tournament
from treering.table.labels import competitor_labels
from treering.table.log import Json
from treering.table.times import rfc3339
from treering.tournaments.statistics import wilson_interval

_SETTINGS = (
    *("id", "kind", "name", "format", "seats", "rounds", "games_per_hour", "concurrency"),
    *("move_seconds", "visibility", "tags", "rated"),
)


def summary(tournament: Tournament) -> Json:
    """Return its entry in a list: all but its options, its crosstable and its games."""
    setup, state, rows = tournament.setup, tournament.state, _ranked(tournament)
    labels = _labels(tournament)
    return {name: getattr(setup, name) for name in _SETTINGS} | {
        "status": state.status,
        "version": state.version,
        "created_at": rfc3339(setup.created_at),
        "ended_at": state.ended_at and rfc3339(state.ended_at),
        "games": {
            "total": None if tournament.is_ladder else tournament.schedule().total,
            "running": len(state.running),
            "finished": state.finished,
            "aborted": state.aborted,
        },
        "standings": [{"rank": rank} | _row(tournament, key, labels[key]) for key, rank in rows.items()],
    }


def document(tournament: Tournament) -> Json:
    state, labels, order = tournament.state, _labels(tournament), list(_ranked(tournament))

    def game(number: int, seats: tuple[str, ...], status: str, winners: tuple[int, ...] = ()) -> Json:
        seated = [labels.get(key, key) for key in seats]
        return {"id": tournament.game_id(number), "status": status, "seats": seated, "winners": winners}

    return summary(tournament) | {
        "options": tournament.setup.options,
        "crosstable": [[_cell(state.entrants[key], other) for other in order] for key in order],
        "latest_games": [
            *(game(number, seats, "running") for number, seats in reversed(state.running.items())),
            *(game(g.number, g.seats, "finished" if g.ranks else "aborted", g.winners) for g in state.recent),
        ],
    }


def _labels(tournament: Tournament) -> dict[str, str]:
    return competitor_labels({key: entrant.name for key, entrant in tournament.state.entrants.items()})


def _ranked(tournament: Tournament) -> dict[str, int]:
    """Return each entrant's rank, best first. Equals share a rank, and stay in the order of entry."""

    def merit(entrant: Entrant) -> float:
        if tournament.is_ladder:
            return entrant.skill.rating
        # A gauntlet's first entrant plays more games than the others.
        return entrant.points / (max(entrant.games, 1) if tournament.setup.format == "gauntlet" else 1)

    merits = {key: round(merit(entrant), 6) for key, entrant in tournament.present.items()}
    best_first = sorted(merits.values(), reverse=True)
    return {key: best_first.index(merits[key]) + 1 for key in sorted(merits, key=lambda key: -merits[key])}


def _row(tournament: Tournament, key: str, label: str) -> Json:
    entrant = tournament.state.entrants[key]
    entrant_type, _, entrant_id = key.partition(":")
    return {
        "type": entrant_type,
        "id": entrant_id,
        "label": label,
        "games": entrant.games,
        "wins": entrant.wins,
        "points": round(entrant.points, 6),
        "forfeits": entrant.forfeits,
        "win_rate": round(entrant.wins / max(entrant.games, 1), 4),
        "interval": [round(bound, 4) for bound in wilson_interval(entrant.wins, entrant.games)],
        "rating": round(entrant.skill.rating, 4) if tournament.is_ladder else None,
        "resting": entrant.status == "resting",
    }


def _cell(entrant: Entrant, opponent: str) -> Json | None:
    found = entrant.against.get(opponent)
    return {"games": found[0], "points": found[1]} if found else None
