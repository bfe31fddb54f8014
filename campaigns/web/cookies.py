"""Cookie names for the error pages, which a worker imports before Django has loaded any model."""

# Holds "CAMPAIGN.SEAT". It grants nothing: it counts only on a device that holds that campaign's GM seat.
PREVIEW_COOKIE = "umf_view_as"
