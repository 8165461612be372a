from pacenote.kit.conformance import Conformance


class TestRegatta(Conformance):
    game = "regatta"
