"""One turn: claim a task, compute outside any transaction, and commit only if the ticket is still current."""

import logging
import time
import traceback
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F

from evolution import EvolutionError
from evolution.arrays import Arrays
from evolution.problems import MissingProblemError
from evolution.sandbox import cpu_time
from evolution.storage.packing import pack, unpack
from evolution.trials import join
from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, Prepared, PreparedObjects
from gasite.visitors.meters import LimitError
from gasite.work import quotas
from gasite.work.models import Job, Round, Status, Task, TaskQuerySet, due_tasks
from gasite.work.slicing import TURN_SECONDS, Portion, TurnScorer, UnfinishedError

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


def claim(task_id: int, ticket: int) -> Task | None:
    """Claiming changes the ticket, so of two messages for one task only the first gets it."""
    return _claimed().first(task_id, ticket + 1) if _mark_claimed().run(task_id, ticket) else None


def held(task: Task) -> TaskQuerySet:
    return Task.objects.filter(pk=task.pk, ticket=task.ticket)


def take_turn(task: Task) -> None:
    try:
        if task.attempts > MAX_ATTEMPTS:
            raise EvolutionError(f"A worker tried {MAX_ATTEMPTS} times and could not get any further.")
        quotas.check_cpu(task.job.owner)
        turn = Turn(task)
        try:
            if task.role == Task.Role.LEAD:
                turn.lead()
            else:
                turn.score_trials()
        finally:
            turn.charge()  # a turn that fails has used its time too
    except ObjectDoesNotExist:
        pass  # the job was deleted meanwhile
    except MissingProblemError:
        held(task).lease(attempts=0)  # it waits for its plug-in to come back, or for a worker that has it
    except EvolutionError as error:
        _stop(task, Status.PAUSED if isinstance(error, LimitError) else Status.FAILED, str(error))
    except (OperationalError, InterfaceError):
        held(task).lease(attempts=0)  # the database's trouble is not the job's fault
        raise
    except Exception:
        log.exception("A turn of %s failed", task.job.kind)
        Job.objects.filter(pk=task.job_id).update(traceback=traceback.format_exc())
        held(task).release()


@transaction.atomic
def _stop(task: Task, status: Status, error: str) -> None:
    if Job.objects.select_for_update().filter(pk=task.job_id).first() and held(task).exists():
        task.job.specific().stop(status, error)


class Turn:
    def __init__(self, task: Task) -> None:
        self.task, self.job, self.owner = task, task.job, task.job.owner
        self.deadline = time.monotonic() + TURN_SECONDS
        self.charged_until = cpu_time()

    def score_trials(self) -> None:
        round = self.task.round
        assert round
        portion = Portion(round.trials, self.task.first_trial, self.task.end_trial)
        portion.score(self.deadline, share=False)
        with transaction.atomic():
            if self._hand_in(self.job):
                _store(round, portion)
                self.job.lead_next()
                self.job.specific().recount()

    def lead(self) -> None:
        quotas.check_room(self.owner)
        job = self.job.specific()
        job.strand = self.task.strand
        scorer = TurnScorer(self.deadline, _stored_results(job), share=not due_tasks().rows())
        steps: list[Any] = []
        failure = None
        try:
            for step in job.steps(scorer):
                steps.append(step)
                scorer.next_step()
                if time.monotonic() > self.deadline or not job.has_results:  # someone is waiting to see a first step
                    break
        except UnfinishedError:
            pass
        except MissingProblemError:
            raise
        except EvolutionError as error:
            failure = str(error)  # the steps before it still count

        with transaction.atomic():
            if not self._hand_in(job):
                return
            if steps:
                if _rounds().rows(job.pk):
                    job.rounds.all().delete()
                if not job.has_results:
                    job.update(has_results=True)
            if failure is None:
                for number, portion in scorer.fresh.items():
                    round = Round.of(job, number, portion.trials)
                    round.save()
                    _store(round, portion)
            if job.keep(steps):
                job.update(status=Status.FINISHED)
            elif failure is not None:
                job.stop(Status.FAILED, failure)
            else:
                job.lead_next()
            job.recount()

    def charge(self) -> float:
        """Charge the owner for the CPU time since the last charge, and return it."""
        spent = cpu_time() - self.charged_until
        self.charged_until += spent
        quotas.charge_cpu(self.owner, spent)
        return spent

    def _hand_in(self, job: Job) -> bool:
        """False if a pause, an edit or another worker has taken the task away. Then the work is dropped."""
        spent = self.charge()
        job.lock()
        _note_cpu_seconds().run(job.pk, job.cpu_seconds + spent)
        return held(self.task).delete()[0] > 0


def _store(round: Round, portion: Portion) -> None:
    ranges = [(portion.start, portion.start + portion.scored), *portion.cut_rest()]
    done, *rest = (
        Task(job_id=round.job_id, role=Task.Role.SCORE, round=round, first_trial=first, end_trial=end)
        for first, end in ranges
    )
    done.state, done.due_at, done.results = Task.State.DONE, None, pack(join(portion.parts))
    Task.objects.bulk_create([done, *rest])


def _stored_results(job: Job) -> list[Arrays]:
    rounds = groupby(_results().rows(job.pk), key=itemgetter(0))
    return [join(unpack(results) for _, results in tasks) for _, tasks in rounds]


@cache
def _mark_claimed() -> Prepared:
    offered = Task.objects.pending().filter(pk=ARGUMENT, ticket=SECOND_ARGUMENT)
    return offered.prepared_lease(state=Task.State.CLAIMED, ticket=F("ticket") + 1, attempts=F("attempts") + 1)


@cache
def _claimed() -> PreparedObjects[Task]:
    return PreparedObjects(
        Task.objects.select_related("job__owner", "round").filter(pk=ARGUMENT, ticket=SECOND_ARGUMENT)
    )


@cache
def _results() -> Prepared:
    done = Task.objects.filter(job=ARGUMENT, state=Task.State.DONE)
    return Prepared.of(done.order_by("round__number", "first_trial").values_list("round__number", "results"))


@cache
def _rounds() -> Prepared:
    return Prepared.of(Round.objects.filter(job=ARGUMENT).values("pk"))


@cache
def _note_cpu_seconds() -> Prepared:
    return Prepared.update(Job.objects.filter(pk=ARGUMENT), cpu_seconds=SECOND_ARGUMENT)
