#!lua flags=allow-oom
-- Adds to counters. They are not worth an fsync: Prometheus copes with counters that start again.
redis.set_repl(redis.REPL_NONE)
for i = 1, #ARGV, 2 do redis.call('HINCRBYFLOAT', KEYS[1], ARGV[i], ARGV[i + 1]) end
