from tests.hosting.specimen.old.first import Migration

__all__ = ["Migration"]
