"""Commands on behalf of a job, which must change nothing once the game has moved past that job."""

from service.games.commands import CommandResult, Decide, Games
from service.games.loaded import LoadedGame
from service.jobs.schedule import pending_jobs
from service.storage.records import Job


def is_pending(job: Job, game: LoadedGame) -> bool:
    return job in pending_jobs(game.id, game.table)


def command_if_pending(
    games: Games, job: Job, decide: Decide, game: LoadedGame | None = None
) -> CommandResult | None:
    """Run a command, starting from `game` if it is at hand. None if the job is no longer pending."""
    game = game or games.load(job.game_id)
    result = games.command(game, lambda game: decide(game) if is_pending(job, game) else None)
    return result if result.entries else None
