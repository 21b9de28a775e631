"""The hexes and landmarks that a log names."""

from hexkit.campaign.geography import Geography
from hexkit.campaign.hex_names import not_a_hex
from hexkit.campaign.model import Campaign
from hexkit.campaign.places import Landmark
from hexkit.core.hexes import MAIN, Hex, parse_hex
from hexkit.core.names import capital, closest, listing
from hexkit.core.problems import InputError, Problems


class Lookups:
    def __init__(self, campaign: Campaign, geography: Geography, problems: Problems) -> None:
        self._campaign, self._geography, self._problems = campaign, geography, problems

    def waypoint(self, typed: str) -> Hex:
        """A hex, or the name of a landmark in it."""
        if parse_hex(typed):
            return self._geography.hex_named(typed)
        if not any(map(str.isalpha, typed.rpartition(":")[2])):
            raise InputError(not_a_hex(typed))
        return self.landmark(typed, MAIN, None).hex

    def landmark(self, typed: str, home: str, here: Hex | None) -> Landmark:
        matches = self._geography.landmarks_named(typed, home)
        matches = [each for each in matches if each.hex == here] or matches
        if len(matches) > 1:
            places = listing((f"{each.hex} ({self._problems.place(each.where)})" for each in matches), most=5)
            fix = f'write "{matches[0].hex} {matches[0].name}" to choose one'
            raise InputError(f'"{typed}" could be the landmark in {places} ({fix})')
        if not matches:
            raise InputError(self._unknown_landmark(typed, here))
        return matches[0]

    def _unknown_landmark(self, typed: str, here: Hex | None) -> str:
        by_name = {landmark.name: landmark for landmark in self._geography.landmarks()}
        nearest = closest(typed, self._problems.worth_suggesting(by_name))
        at_hand = self._geography.cells[here].landmarks if here else ()
        guesses = dict.fromkeys([by_name[nearest]] if nearest else []) | dict.fromkeys(at_hand)
        named = [f'"{each.name}" at {self._named_at(each)}' for each in guesses]
        guess = f"did you mean {listing(named, 'or', most=4)}? " if named else ""
        other_place = "there" if named else f"in {self._campaign.where.file} or key/"
        fix = f"if it was renamed, give it the same name here and {other_place}"
        return f'unknown landmark "{typed[:80]}" ({guess}{capital(fix) if guess else fix})'

    def _named_at(self, landmark: Landmark) -> str:
        built = landmark.where.line > 0  # by a line of a log
        return self._problems.place(landmark.where if built else landmark.where.at("name"))
