"""A class and its people.

No constraint in this app involves a visitor. A recovery link can join two of them, and then their first row counts.
"""

from datetime import timedelta
from functools import cache, cached_property
from typing import Any, Self

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from evolution import InputError
from gasite import ids
from gasite.classes.codes import LENGTH, START_LENGTH, new_code, new_code_seed, personal_code, spaced
from gasite.classes.models.assignments import Assignment
from gasite.classes.nicknames import NICKNAMES, new_nickname
from gasite.names import unused_name
from gasite.prepared import ARGUMENT, PreparedObjects
from gasite.visitors.meters import LimitError
from gasite.visitors.middleware import Identity
from gasite.visitors.models import Link, Visitor

MAX_NAME_LENGTH = 60
MAX_STUDENTS = 300
MAX_CLASSES = 30  # for one teacher
MAX_NEW_CLASSES = 100  # from one address in a day
MAX_ASSIGNMENTS = 50  # in one class
REMOVED = "Your teacher has removed you from this class. Only they can let you back in."


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def taught_by(self, identity: Identity) -> Self:
        taught = self.filter(teachers__visitor__keys=identity.digest, teachers__visitor__keys__by_code=False)
        return taught.distinct().order_by("-created_at")

    @transaction.atomic
    def open(self, teacher: Visitor, name: str) -> "Classroom":
        if self.filter(teachers__visitor=teacher).distinct().count() >= MAX_CLASSES:
            raise LimitError(f"You have {MAX_CLASSES} classes, which is the most. Delete one to make room.")
        today = self.filter(address_digest=teacher.address_digest, created_at__gt=timezone.now() - timedelta(days=1))
        if today.count() >= MAX_NEW_CLASSES:
            raise LimitError(f"People on your network have made {MAX_NEW_CLASSES} classes in a day, which is the most.")
        while self.filter(code=(code := new_code())).exists():
            pass
        classroom = self.create(name=name, code=code, address_digest=teacher.address_digest)
        classroom.teachers.create(visitor=teacher)
        return classroom


class Classroom(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    code = models.CharField(max_length=LENGTH, unique=True)
    closed = models.BooleanField(default=False)  # to new students
    host = models.CharField(max_length=50, blank=True)  # which of the server's addresses the teacher chose for links
    link_salt = models.CharField(max_length=ids.LENGTH, default=ids.new_id)
    address_digest = models.CharField(max_length=64, db_index=True)  # where it was made
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ClassroomQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name or f"Class {self.spaced_code}"

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @property
    def spaced_code(self) -> str:
        return spaced(self.code)

    @property
    def teacher_key(self) -> str:
        """It needs the site's secret key, so a copy of the database lets nobody in."""
        return salted_hmac("teacher", self.link_salt, algorithm="sha256").hexdigest()[:32]

    @property
    def teacher_path(self) -> str:
        return reverse("class-key", args=[self.pk, self.teacher_key])

    @cached_property
    def current(self) -> Assignment | None:
        """The one that the projector shows and that students' pages follow."""
        return self.assignments.order_by("-set_at").first()

    @cached_property
    def seats(self) -> list["Student"]:
        """With those of students who have gone."""
        first_seats = {each.visitor_id: each for each in self.students.order_by("-pk")}
        return sorted(first_seats.values(), key=lambda each: each.pk)

    @cached_property
    def roster(self) -> list["Student"]:
        return [each for each in self.seats if each.is_in]

    @cached_property
    def register(self) -> list["Student"]:
        """The roster in the order that a teacher would look through it."""
        return sorted(
            self.roster, key=lambda each: (not each.private_name, each.private_name.casefold(), each.nickname)
        )

    def seat_of(self, visitor: Visitor | None) -> "Student | None":
        """Even if they have gone."""
        return (
            self.students.filter(visitor=visitor).select_related("visitor").order_by("pk").first() if visitor else None
        )

    def lock(self) -> None:
        self.refresh_from_db(from_queryset=Classroom.objects.select_for_update())

    @transaction.atomic
    def replace_link(self) -> None:
        self.link_salt = ids.new_id()
        self.save(update_fields=["link_salt"])
        self.link_openings.all().delete()

    @transaction.atomic
    def admit(self, visitor: Visitor) -> "Student":
        """Someone who had left gets their seat back, with its runs and predictions."""
        self.lock()
        if seat := self.seat_of(visitor):
            if seat.was_removed:
                raise InputError(REMOVED)
            seat.come_back()
            return seat
        if self.closed:
            raise InputError("This class is closed to new students. Ask your teacher to open it.")
        self.check_room()
        taken = set(self.students.values_list("nickname", flat=True))
        if taken >= NICKNAMES:
            raise InputError("This class has no nickname left. Ask your teacher to erase a student who has gone.")
        return self.students.create(visitor=visitor, nickname=new_nickname(taken))

    def check_room(self) -> None:
        if self.students.filter(gone="").count() >= MAX_STUDENTS:
            raise InputError(f"This class is full: it has {MAX_STUDENTS} students.")

    @transaction.atomic
    def erase(self, visitor: Visitor) -> None:
        """They keep their processes and their progress in the lessons."""
        self.lock()
        visitor.contest_runs.filter(assignment__classroom=self).delete()
        visitor.votes.filter(assignment__classroom=self).delete()
        self.students.filter(visitor=visitor).delete()

    @transaction.atomic
    def assign(self, title: str, **fields: Any) -> None:
        self.lock()
        if fields.get("slug") and self.assignments.filter(**fields).update(
            set_at=timezone.now(), title=title, closed=False
        ):
            return
        if self.assignments.count() >= MAX_ASSIGNMENTS:
            raise InputError(f"A class can have {MAX_ASSIGNMENTS} assignments. Make a new class to go on.")
        self.assignments.create(title=unused_name(title, self.assignments.values_list("title", flat=True)), **fields)


class Teacher(models.Model):
    """Whoever made the class, or has used its private link."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="teachers")
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="teaching")

    def __str__(self) -> str:
        return f"A teacher of {self.classroom}"


class LinkOpening(models.Model):
    """A browser has the class's present private link in its history. teacher_links.py explains."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="link_openings")
    stand_in = models.OneToOneField(Link, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"An opening of the link to {self.classroom}"


class StudentQuerySet(models.QuerySet["Student"]):
    def with_code(self, code: str) -> "Student | None":
        alike = self.filter(code_seed__startswith=code[:START_LENGTH])
        return next((each for each in alike if constant_time_compare(each.code, code)), None)


class Student(models.Model):
    """A seat. It outlasts leaving and removal, so that coming back resets nothing."""

    class Gone(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"
        TOLD = "told"  # removed, and they have read so

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="students")
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="seats")
    nickname = models.CharField(max_length=30)
    private_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # for the teacher's eyes only
    code_seed = models.CharField(max_length=ids.LENGTH, default=new_code_seed, db_index=True)
    gone = models.CharField(max_length=10, choices=Gone, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)  # the latest time

    objects = StudentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "nickname"], name="one_of_each_nickname")]

    def __str__(self) -> str:
        return self.nickname

    @classmethod
    def latest_of(cls, visitor: Visitor | None) -> "Student | None":
        """Their seat in the class that they last joined, or else one whose removal is news to them."""
        seats = _seats().all(visitor.pk) if visitor else []
        first_seats = {each.classroom_id: each for each in seats}.values()
        held = [each for each in first_seats if each.gone in ("", cls.Gone.REMOVED)]
        return max(held, key=lambda each: (each.is_in, each.joined_at), default=None)

    @property
    def is_in(self) -> bool:
        return not self.gone

    @property
    def was_removed(self) -> bool:
        return self.gone in (self.Gone.REMOVED, self.Gone.TOLD)

    @property
    def code(self) -> str:
        return personal_code(self.code_seed)

    @property
    def spaced_code(self) -> str:
        return spaced(self.code)

    def go(self, how: Gone) -> None:
        self._own_seats.update(gone=how)

    @transaction.atomic
    def come_back(self) -> None:
        if self.gone:
            self.classroom.lock()
            self.classroom.check_room()
        self._own_seats.update(gone="", joined_at=timezone.now())

    @transaction.atomic
    def replace_code(self) -> None:
        """Whoever got hold of the old one, or of a browser that shows it, is shut out. So is the student, until they
        type the new one. No code opens a teacher's classes, so someone who also teaches keeps their own browsers.
        """
        for seat in self._own_seats:
            seat.code_seed = new_code_seed()
            seat.save(update_fields=["code_seed"])
        self.visitor.shut_out(**{"by_code": True} if self.visitor.teaching.exists() else {})

    @property
    def _own_seats(self) -> models.QuerySet["Student"]:
        """There are two if they joined twice, and then joined the two browsers with a recovery link."""
        return Student.objects.filter(classroom=self.classroom_id, visitor=self.visitor_id)


@cache
def _seats() -> PreparedObjects[Student]:
    """Every page's header asks."""
    return PreparedObjects(Student.objects.filter(visitor=ARGUMENT).select_related("classroom").order_by("-pk"))
