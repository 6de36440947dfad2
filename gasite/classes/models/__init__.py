from gasite.classes.models.assignments import MAX_RUNS, Assignment, Entry, Vote
from gasite.classes.models.people import MAX_NAME_LENGTH, Classroom, Student, Teacher

__all__ = ["MAX_NAME_LENGTH", "MAX_RUNS", "Assignment", "Classroom", "Entry", "Student", "Teacher", "Vote"]
