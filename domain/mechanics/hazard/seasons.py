"""The season and the weather, which the table keeps for the whole land."""

from typing import get_args

from msgspec import UNSET
from pydantic import Field

from rollbook.domain.content.loading import content_of
from rollbook.domain.core.conditions import Bearer, afflict, lift_any
from rollbook.domain.core.prompts.narration import TOLD
from rollbook.domain.errors import Invalid
from rollbook.domain.kernel.changes import Change, Changes
from rollbook.domain.kernel.events import Event
from rollbook.domain.kernel.moves import Choices, Command, Offer, Title, decides
from rollbook.domain.kernel.play import Play
from rollbook.domain.kernel.prompts import Reply, Step
from rollbook.domain.kernel.rulebook import Rulebook
from rollbook.domain.mechanics.hazard.results import roll_on
from rollbook.domain.state import Group, Seat, State
from rollbook.domain.state.dungeon import Season

RULEBOOK = Rulebook()
SEASONS = RULEBOOK.glue(
    "hazard.seasons",
    "Seasons and weather",
    "A 4 on the hazard die can bring the next season in a haven, or other weather in the "
    "wilderness, which is chosen or rolled on the season's table. Both stay until they change, and "
    "the referee says what they do. A new season ends the weather. Winter is also a condition of "
    "the haven where it came.",
)
_YEAR: tuple[Season, ...] = get_args(Season)


class SetWeather(Command):
    """Say what the season is, or the weather, or both. Everyone sees them."""

    season: Season | None = None
    weather: Title | None = Field(None, description="In your own words, if you like")


class SeasonTurned(Event, tag="season_turned", frozen=True):
    """The season changes."""

    season: Season

    def reduce(self, state: State) -> Changes:
        yield Change(("dungeon", "season"), self.season)
        if state.dungeon.weather:
            yield Change(("dungeon", "weather"), UNSET)

    def sentence(self) -> str:
        return f"It is {self.season} now."


class WeatherChanged(Event, tag="weather_changed", frozen=True):
    """The weather changes."""

    weather: str

    def reduce(self, state: State) -> Changes:
        yield Change(("dungeon", "weather"), self.weather)

    def sentence(self) -> str:
        return f"The weather turns: {self.weather.rstrip('.')}."


def _turn_season(play: Play, season: Season) -> None:
    play.emit(SeasonTurned(season, rule=SEASONS))
    dungeon = play.state.dungeon
    places: list[Bearer] = [*dungeon.areas.values(), *dungeon.groups.values()]
    for place in places if season != "winter" else ():
        lift_any(play, place, "winter", SEASONS)


def _weather_table(state: State) -> list[str]:
    tables = content_of(state).hazard.weather
    return list(getattr(tables, state.dungeon.season or _YEAR[0])) if tables else ["clear skies"]


def ask_about_the_season(play: Play, group: Group, rule: str) -> None:
    question = "Does the season turn, or what else changes?"
    play.ask(None, question, NextSeason(group.id, group.area), TOLD, rule=rule, free_text=True)


class NextSeason(Step, frozen=True):
    name = "hazard.next_season"
    group: str
    area: str | None = None
    """The haven, which the party may have left before the answer."""

    def more_options(self, state: State) -> Choices:
        present = state.dungeon.season
        coming = [_YEAR[(_YEAR.index(present) + 1) % len(_YEAR)]] if present else _YEAR
        return {season: f"{season.capitalize()} comes" for season in coming}

    def resume(self, play: Play, reply: Reply) -> None:
        if season := next((each for each in _YEAR if each == reply.option), None):
            _turn_season(play, season)
        if season == "winter":
            dungeon = play.state.dungeon
            area = dungeon.areas.get(self.area or "")
            haven = area if area and area.known else dungeon.groups[self.group]
            afflict(play, haven, "winter", SEASONS)


def ask_about_the_weather(play: Play, group: Group, rule: str) -> None:
    question = "How does the weather, or the land, change?"
    play.ask(None, question, NextWeather(group.id), TOLD, rule=rule, free_text=True)


class NextWeather(Step, frozen=True):
    name = "hazard.next_weather"
    group: str

    def more_options(self, state: State) -> Choices:
        others = (each for each in _weather_table(state) if each != state.dungeon.weather)
        return {
            "roll": "Roll the weather",
            **{f":{each}"[:100]: each.capitalize() for each in others},
            "other": "Other weather",
        }

    def asks_for_words(self, option: str) -> str | None:
        return "What is the weather?" if option == "other" else None

    def resume(self, play: Play, reply: Reply) -> None:
        table = _weather_table(play.state)
        if reply.option == "roll":
            # The result is a change, so the present weather has no face.
            others = [each for each in table if each != play.state.dungeon.weather] or table
            play.emit(WeatherChanged(roll_on(play, others, "weather"), rule=SEASONS))
        elif reply.option == "other" and reply.text:
            words = " ".join(reply.text.split())
            if len(words) > 80 or not words.isprintable():
                raise Invalid("Say what the weather is, in up to 80 characters", arguments=["text"])
            play.emit(WeatherChanged(words, rule=SEASONS))
        elif chosen := next((each for each in table if f":{each}"[:100] == reply.option), None):
            play.emit(WeatherChanged(chosen, rule=SEASONS))


def _offers(state: State, seat: Seat) -> list[Offer]:
    examples = list(dict.fromkeys(_weather_table(state)))
    return [Offer("Set the season or the weather", hints={"weather": {"examples": examples}})]


@decides(
    "set_weather",
    SetWeather,
    SEASONS,
    title="Set the season or the weather",
    referee_only=True,
    offers=_offers,
)
def set_weather(play: Play, command: SetWeather) -> None:
    if not (command.season or command.weather):
        raise Invalid("Give a season, the weather or both", arguments=["season", "weather"])
    if command.season and command.season != play.state.dungeon.season:
        _turn_season(play, command.season)
    if command.weather:
        play.emit(WeatherChanged(command.weather, rule=SEASONS))
