"""Which certificates a call trusts, and why one was refused."""

import ssl
from functools import cache

import httpcore

# OpenSSL's X509_V_ERR codes.
_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)
_STRICT_CHECKS = (78, *range(80, 95))


@cache
def tls_context() -> ssl.SSLContext:
    """Trust the public authorities, and the system's or those in `SSL_CERT_FILE`."""
    return httpcore.default_ssl_context()


def why_refused(error: ssl.SSLCertVerificationError) -> str:
    refused = f"its certificate was refused ({error.verify_message})"
    if error.verify_code in _UNKNOWN_AUTHORITY:
        return f"{refused}: send the whole chain, or have the operator trust its authority with SSL_CERT_FILE"
    if error.verify_code in _STRICT_CHECKS:
        return (
            f"{refused}: from version 3.13 Python holds every certificate in the chain to RFC 5280, so issue "
            "them again with key identifiers, and the authority's with keyUsage and critical basicConstraints"
        )
    return refused
