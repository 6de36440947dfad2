"""The pages of classes: the way in, a student's and a teacher's."""
