"""A worker's leases."""

from service.clock import now
from service.storage.records import Job, JobType
from service.storage.redis import keys
from service.storage.redis.connection import connect
from workers.leases import Leases


def added(service, subject):
    job = Job(JobType.PLAY, "g", subject=subject)
    service.outbox.add(job, now())
    return job


def test_only_a_lease_that_its_holder_still_has_is_renewed(idle):
    service, shard = idle[1], keys.shard_of("g")
    redis = connect(service.settings.redis_url)
    jobs = [added(service, subject) for subject in ("mine", "released", "theirs", "mine too")]
    for job, holder in zip(jobs, ("me", None, "them", "me"), strict=True):
        if holder:
            redis.set(keys.lease_holder(shard, job.encode()), holder)
        redis.zadd(keys.outbox(shard), {job.encode(): 1})

    service.outbox.renew(dict.fromkeys(jobs, "me"))
    renewed = [True, False, False, True]
    assert [redis.zscore(keys.outbox(shard), job.encode()) > 1 for job in jobs] == renewed
    assert [redis.pttl(keys.lease_holder(shard, job.encode())) > 0 for job in jobs] == renewed


def test_a_job_whose_lease_lapsed_carries_on_and_is_not_started_again(idle):
    service = idle[1]
    leases, job = Leases(service.outbox), added(service, "lapsed")
    assert leases.take(job)
    connect(service.settings.redis_url).delete(keys.lease_holder(keys.shard_of("g"), job.encode()))
    assert not leases.take(job)
    assert not Leases(service.outbox).take(job)

    service.outbox.release(job, leases.stop_renewing(job))
    assert not service.outbox.has_any([job])
