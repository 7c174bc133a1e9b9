#include "common/lab/tool/judge.h"

static int32_t mark_count(const Part *part) {
  int32_t count = 0;
  while (count < MAX_MARKS && part->marks[count].measure) {
    ++count;
  }
  return count;
}

int32_t points_of_part(const Part *part) {
  int32_t points = part->points;
  for (int32_t i = 0; i < mark_count(part); ++i) {
    points += part->marks[i].points;
  }
  return points;
}

int32_t points_of_lab(const Lab *lab) {
  return points_of_part(lab->parts[BUG]) + points_of_part(lab->parts[TASK]);
}

static char *demand_of(const Mark *mark) {
  return text("%s %g", mark->bound == AT_MOST ? "at most" : "at least", mark->limit);
}

char *rubric_table(const Lab *lab) {
  const char *table = "| Part | Points | For |\n|---|---|---|\n";
  for (PartName name = 0; name < PART_COUNT; ++name) {
    const Part *part = lab->parts[name];
    const Exam exam = set_exam(lab, name, 1);
    const Spec *last = &exam.at[exam.count - 1].question.problem.spec;
    table = text("%s| %s | %s | the right D in every trial; the last is %d × %d × %d |\n", table,
                 part_names[name], name == WARM_UP ? "none" : text("%d", part->points), last->m,
                 last->n, last->k);
    for (int32_t i = 0; i < mark_count(part); ++i) {
      const Mark *mark = &part->marks[i];
      table = text("%s| %s | %s | %s: %s |\n", table, part_names[name],
                   mark->points > 0 ? text("%d", mark->points) : "required", mark->measure->name,
                   demand_of(mark));
    }
  }
  return (char *)table;
}

Score not_run(const char *name, int32_t out_of, const char *why) {
  return (Score){name, NOT_RUN, .out_of = out_of, .notes = as_bytes(why)};
}

// Gives the points for a part whose every D is right.
static void apply_marks(FILE *notes, const Part *part, const Exam *exam, const Totals *totals,
                        Score *score) {
  const Spec *spec = &exam->at[exam->count - 1].question.problem.spec;
  fprintf(notes, "The right D in all %d trials. At m %d, n %d, k %d:\n", exam->count, spec->m,
          spec->n, spec->k);
  bool qualifies = true;
  score->points = part->points;
  for (int32_t i = 0; i < mark_count(part); ++i) {
    const Mark *mark = &part->marks[i];
    const double figure = mark->measure->of(totals, spec);
    const bool met = mark->bound == AT_MOST ? figure <= mark->limit : figure >= mark->limit;
    fprintf(notes, "%-6s %s: %s (%s, %s)\n", met ? "met" : "missed", mark->measure->name,
            isnan(figure) ? "there are none" : text("%.4g", figure), demand_of(mark),
            mark->points > 0 ? text("%d points", mark->points) : "required");
    score->points += met ? mark->points : 0;
    score->outcome = met ? score->outcome : MISSED_MARK;
    qualifies &= met || mark->points > 0;
  }
  score->points = qualifies ? score->points : 0;
}

Score judge_part(const Workbench *bench, PartName part, uint64_t seed, bool show_counts) {
  const Part *rubric = bench->lab->parts[part];
  const Exam exam = set_exam(bench->lab, part, seed);
  Score score = {part_names[part], .out_of = points_of_part(rubric)};
  FILE *notes = open_bytes(&score.notes);
  const Sitting sitting = sit_exam(notes, bench, part, ON_INSPECTOR, &exam);
  score.outcome = sitting.outcome;
  score.reached = sitting.reached;
  if (sitting.outcome == PASSED) {
    apply_marks(notes, rubric, &exam, &sitting.last.totals, &score);
    if (show_counts || score.outcome == MISSED_MARK) {
      fputs("The inspector's counts for that trial:\n", notes);
      print_quoted(notes, "", sitting.table, TABLE_LINES);
    }
  }
  fclose(notes);
  return score;
}

void print_score(FILE *stream, const Score *score) {
  fprintf(stream, "\n%-8s %-17s %s\n", score->name, outcome_names[score->outcome],
          score->out_of > 0 ? text("%d of %d", score->points, score->out_of) : "ungraded");
  print_quoted(stream, "    ", score->notes, INT32_MAX);
  fflush(stream);
}
