"""One run of a recipe: train, save, calibrate and evaluate."""

import hashlib
import logging
from pathlib import Path
from shutil import copyfile

from accelerate import Accelerator
from accelerate.utils import set_seed
from torch import nn
from torch.utils.tensorboard import SummaryWriter

from corpus.library import CALIBRATION, inboxes, training_inboxes
from qa_model.backends.choice import Backend, has_gpu
from qa_model.cues.fitting import train_cues, weigh
from qa_model.evaluation.confidence import fit_mark_slope, fit_scale, risk_coverage
from qa_model.evaluation.report import Report, build_report, write_report
from qa_model.evaluation.scores import judge_readings
from qa_model.networks import weights
from qa_model.reader import BertNetReader, load_reader
from qa_model.stored.config import Calibration, ReaderConfig
from qa_model.stored.folder import CUES_FILE, SHIPPED
from qa_model.terminal import progress_bar, read_examples
from qa_model.training.checkpoints import Checkpoint
from qa_model.training.data import Data, load_data
from qa_model.training.loop import Trainer, make_accelerator
from qa_model.training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.safetensors"

logger = logging.getLogger(__name__)


def run_recipe(recipe: Recipe, output: Path, squad: Path | None = None) -> Report | None:
    """Write a reader to `output`. The main process returns its scores, if the recipe asks any."""
    accelerator = make_accelerator(cpu_bf16=recipe.cpu_bf16)
    with accelerator.main_process_first():
        output.mkdir(parents=True, exist_ok=True)
        data = load_data(recipe, squad)
        set_seed(recipe.seed)
        model, config = _starting_model(recipe, data)
    checkpoint = Checkpoint(output / CHECKPOINT_FILE, _identify(recipe, data))
    done = checkpoint.steps_done()
    start = weights.encoder_state(model) if recipe.keep < 1 else {}
    accelerator.wait_for_everyone()
    if data.train:
        tokenizer = weights.tokenizer(config)
        trainer = Trainer(
            accelerator, model, tokenizer, recipe, data.train, data.origins, config.marks
        )
        _train(accelerator, trainer, checkpoint, done)
    is_main = accelerator.is_main_process
    accelerator.end_training()
    if not is_main:
        return None
    weights.draw_back(model, start, recipe.keep)
    weights.save(model, config, output)
    (output / "recipe.json").write_text(recipe.model_dump_json(indent=2), encoding="utf-8")
    (output / CUES_FILE).unlink(missing_ok=True)
    backend = Backend.CUDA if has_gpu() else Backend.PYTORCH
    reader = load_reader(output, backend)
    calibrate(reader, data)
    weights.save_config(config.model_copy(update={"calibration": reader.calibration}), output)
    if recipe.cues:
        logger.info("Training the cues")
        cues = train_cues(training_inboxes(), recipe.seed)
        weigh(cues, reader, inboxes(CALIBRATION)).save(output / CUES_FILE)
    elif recipe.start_from == "shipped":
        copyfile(SHIPPED / CUES_FILE, output / CUES_FILE)
    logger.info("The reader is in %s", output)
    return _evaluate(load_reader(output, backend), data, output) if data.evaluate else None


def calibrate(reader: BertNetReader, data: Data) -> None:
    """Set the scale of an uncalibrated reader's probability, and then its threshold."""
    if examples := [each for each in data.calibrate if not each.scopes]:
        slope, intercept = fit_scale(examples, read_examples(reader, examples))
        reader.calibration = Calibration(slope=slope, intercept=intercept)
    if examples := [each for each in data.calibrate if each.scopes]:
        slope = fit_mark_slope(examples, read_examples(reader, examples))
        reader.calibration = reader.calibration.model_copy(update={"mark_slope": slope})
    if examples := data.choose_threshold:
        cuts = risk_coverage(examples, read_examples(reader, examples))
        best = max(cuts, key=lambda cut: cut.f1).threshold
        reader.calibration = reader.calibration.model_copy(update={"squad_threshold": best})


def _starting_model(recipe: Recipe, data: Data) -> tuple[nn.Module, ReaderConfig]:
    if recipe.start_from == "checkpoint":
        names = {name for each in data.train for scope in each.scopes for name in scope.names}
        config = recipe.reader.model_copy(update={"marks": tuple(sorted(names))})
        return weights.build(config), config
    model, config = weights.load(SHIPPED)
    return model, config.model_copy(update={"calibration": Calibration()})


def _identify(recipe: Recipe, data: Data) -> str:
    """A digest of what decides the weights. How a step is cut into batches does not."""
    settings = recipe.model_dump_json(
        include={"seed", "span_loss", "start_from", "reader", "stages"}
    )
    uses = [(source.imitate, source.stage) for source in data.origins]
    content = (settings, recipe.batch_size * recipe.accumulation, data.train, uses)
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def _train(accelerator: Accelerator, trainer: Trainer, checkpoint: Checkpoint, done: int) -> None:
    if not accelerator.is_main_process:
        for _ in trainer.fit(checkpoint):
            pass
        return
    if done:
        logger.info("Resuming after step %d", done)
    logs = SummaryWriter(checkpoint.path.with_name("logs"), purge_step=done + 1, flush_secs=10)
    with logs, progress_bar() as bar:
        task = bar.add_task("Training", total=None, completed=done)
        for step, steps, loss in trainer.fit(checkpoint):
            logs.add_scalar("loss", loss, step)
            bar.update(task, completed=step, total=steps, description=f"Training, loss {loss:.2f}")
            if not bar.console.is_terminal and step % max(1, steps // 20) == 0:
                logger.info("Step %d of %d: loss %.3f", step, steps, loss)


def _evaluate(reader: BertNetReader, data: Data, output: Path) -> Report:
    readings = read_examples(reader, data.evaluate)
    threshold = reader.calibration.threshold_for
    outcomes = judge_readings(data.evaluate, readings, threshold)
    report = build_report(outcomes, threshold=threshold, worst=3)
    write_report(report, outcomes, output)
    return report
