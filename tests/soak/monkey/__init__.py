"""Drives the real window with seeded random clicks and keys, and checks that nothing breaks and nothing is lost.

supervisor   starts a run in a process of its own, and reports how it ended
run          chooses and takes the steps
errands      routes to the screens that chance seldom reaches, which errand_runner follows
places       the parts of the program whose use a run counts
inputs       what is typed, pasted and opened, and the answers to questions
screen       what is there to click, and waiting until it is at rest
gestures     what is done to each kind of widget
checks       what must hold whatever was done
journal      the list of steps, and the end of a run at its first fault
"""
