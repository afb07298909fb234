"""Seeded, quick property tests. ``--hypothesis-profile=thorough`` explores afresh, for longer."""

from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
# For mutation testing, which wants to know that a test fails and not its smallest example.
settings.register_profile("blunt", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile("quick")
