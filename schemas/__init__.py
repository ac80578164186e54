"""marshmallow schemas: they check what comes in, and are the source of `openapi.yaml`."""
