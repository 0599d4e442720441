"""The course, in teaching order."""

from pages import playground

COURSE = (playground.LESSON,)
