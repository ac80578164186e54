"""For `faults`: a reader and a subscriber that follow the feed while the server's processes are killed."""

import threading
from collections import Counter, defaultdict

from tests.harness.api import ok
from tests.harness.feed import FeedReader, commands_of
from tests.harness.waiting import wait_until


class FeedAudit:
    def __init__(self, admin, hook, rng):
        self.resumed = 0
        self._reader, self._hook, self._rng = FeedReader(admin), hook, rng
        self._polled = []
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        ok(admin.post("/v1/subscriptions", {"url": hook.url, "secret": hook.secret}), 201)
        self._thread.start()

    @property
    def changes(self):
        return len(self._polled)

    def _follow(self):
        """Now and then the reader forgets its latest pages, and resumes from the cursor before them."""
        saved = [(self._reader.cursor, 0)]
        while not self._done.wait(self._rng.uniform(0, 0.1)):
            self._polled += self._reader.page(limit=self._rng.choice([1, 10, 100]), wait=1)["changes"]
            saved.append((self._reader.cursor, len(self._polled)))
            if self._rng.random() < 0.1:
                del saved[max(len(saved) - self._rng.randint(1, 5), 1) :]
                self._reader.cursor, count = saved[-1]
                del self._polled[count:]
                self.resumed += 1

    def faults(self, games, patience):
        """Compare what both have had with the logs of `games`, which have all ended."""
        faults = Counter({"readers of the feed that failed": int(not self._thread.is_alive())})
        self._done.set()
        self._thread.join()
        self._polled += self._reader.drain()
        wait_until(lambda: len(self._sent()) >= len(self._polled), patience, interval=0.5)
        for who, changes in (("reader", self._polled), ("subscriber", self._sent())):
            seen = defaultdict(list)
            for change in changes:
                seen[change["game_id"]].append(change["events"])
            wrong = sum(seen[game.id] != commands_of(game.events()) for game in games)
            faults[f"games in which the feed's {who} missed, repeated or reordered a command"] = wrong
        return faults

    def _sent(self):
        """A subscriber gets a change at least once, and knows a repeat by its id."""
        calls = self._hook.of_type("feed.changes")
        return list({change["id"]: change for call in calls for change in call.data["changes"]}.values())
