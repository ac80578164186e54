"""Reading the feed in tests."""

from tests.harness.api import ok


class FeedReader:
    """Follows the feed from now on, or from `after`."""

    def __init__(self, admin, after="now", **filters):
        self.admin, self.filters = admin, filters
        self.cursor = ok(admin.get("/v1/feed", after=after))["next"] if after == "now" else after

    def ask(self, **more):
        return self.admin.get("/v1/feed", after=self.cursor, **self.filters | more)

    def page(self, **more):
        page = ok(self.ask(**more))
        self.cursor = page["next"]
        return page

    def drain(self, game=None, **more):
        """The changes since the last call: all of them, or one game's."""
        changes, page = [], {"more": True}
        while page["more"]:
            page = self.page(**more)
            changes += page["changes"]
        return [change for change in changes if game is None or change["game_id"] == game.id]


def commands_of(events):
    """A log's events, in a list for each command."""
    commands = {}
    for event in events:
        commands.setdefault(event["commit"], []).append(event)
    return list(commands.values())
