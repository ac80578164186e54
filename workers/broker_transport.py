"""kombu's Redis transport, with connections that leave a primary once it has been demoted."""

from kombu.transport import redis

from service.storage.redis.internals import leaving_replicas


class Channel(redis.Channel):
    connection_class = leaving_replicas(redis.Channel.connection_class)  # type: ignore[arg-type]
    connection_class_ssl = leaving_replicas(redis.Channel.connection_class_ssl)  # type: ignore[arg-type]


class Transport(redis.Transport):
    Channel = Channel
