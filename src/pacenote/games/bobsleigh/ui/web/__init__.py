"""Bobsleigh in the browser."""

from pacenote.games.bobsleigh.ui.web.room import BobsleighUI

UI = BobsleighUI()
