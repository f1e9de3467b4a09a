"""The year's end for one household. `course.pass_winter` is the way in."""
