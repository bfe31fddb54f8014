"""The archive: a campaign's records and its pictures, in one ZIP."""
