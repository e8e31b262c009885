import io
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from hogcourse import HOGExtractor, make_classifier
from hogcourse.classification import deep, encoders
from hogcourse.classification.evaluation import LeakError, evaluate
from hogcourse.classification.fitting import feature_table
from hogcourse.classification.protocol import ladder_recipes, run_protocol
from hogcourse.classification.recipes import TITLES, article_forest
from hogcourse.classification.results import Result, wilson_interval
from hogcourse.classification.transformers import ColorFeatures
from hogcourse.classification.tuning import SETTINGS, best_settings, sweep_settings
from hogcourse.datasets.collection import PictureSet, Split
from hogcourse.datasets.download import DataUnavailableError
from hogcourse.datasets.flowers import lesson_flowers, load_flowers
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.datasets.samples import load_sample

MEMORISER = make_pipeline(ColorFeatures(8), KNeighborsClassifier(1))


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def drawn():
    return practice_flowers(4)


def result_of(correct, picture):
    nothing = np.zeros(len(picture), bool)
    columns = (nothing * 1, np.array(picture), ~nothing, np.array(correct, bool), nothing, nothing)
    return Result("", "", *columns)


@pytest.mark.parametrize("recipe", [name for name in TITLES if name != "deep"])
@pytest.mark.slow
def test_every_recipe_clones_and_learns_named_classes(recipe):
    flowers = practice_flowers(6)
    train, test = [0, 1, 2, 3, 66, 67, 68, 69], [4, 5, 70, 71]
    names = np.array(flowers.class_names)[flowers.labels]
    model = clone(make_classifier(recipe))
    quick = {key: 30 for key in model.get_params() if key.endswith(("n_estimators", "__words"))}
    model.set_params(**quick).fit(flowers.take(train)[0], names[train])
    assert list(model.predict(flowers.take(test)[0])) == list(names[test])


def test_grid_search_reaches_the_settings_of_features(drawn, tmp_path):
    pictures, labels = drawn.take(np.r_[0:4, 4:8])  # one shape in two colours
    paths = [tmp_path / f"{index}.png" for index in range(8)]
    for picture, path in zip(pictures, paths, strict=True):
        Image.fromarray(picture).save(path)
    model = make_classifier("colour").set_params(
        classifier__n_estimators=9, classifier__min_samples_split=2, classifier__min_samples_leaf=1
    )
    search = GridSearchCV(model, {"features__colour__bins": [1, 8]}, cv=2).fit(paths, labels)
    assert search.best_params_ == {"features__colour__bins": 8}


def test_unknown_recipe_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'fishr'.*'fisher'"):
        make_classifier("fishr")


def test_a_shared_picture_is_refused_under_any_name_or_format(drawn, tmp_path):
    Image.fromarray(drawn.pictures[1]).save(tmp_path / "other name.bmp")
    train = drawn.take([0, 1, 4])
    test = ([drawn.pictures[5], str(tmp_path / "other name.bmp")], [1, 0])
    with pytest.raises(LeakError, match=r"1 of the 2 test pictures.*row 1"):
        evaluate(MEMORISER, train, test)
    leaked = evaluate(MEMORISER, train, test, allow_leak=True)
    assert list(leaked.seen) == [False, True]
    assert "LEAKED: 1 of 2" in repr(leaked)
    Image.fromarray(drawn.pictures[2]).save(tmp_path / "other name.bmp")
    assert not evaluate(MEMORISER, train, test).seen.any()


def test_a_copy_saved_again_is_marked_and_warned_of():
    flower, cat, buffer = load_sample("flower"), load_sample("cat"), io.BytesIO()
    Image.fromarray(flower).resize((320, 213)).save(buffer, "jpeg", quality=60)
    with pytest.warns(UserWarning, match="1 test pictures look like"):
        result = evaluate(MEMORISER, ([flower], [0]), ([buffer.getvalue(), cat], [0, 1]))
    assert (result.accuracy, result.only(~result.twin).accuracy) == (0.5, 0)


def test_labels_must_match_the_pictures(drawn):
    with pytest.raises(ValueError, match="test has 2 pictures"):
        evaluate(MEMORISER, drawn.take([0, 4]), (drawn.pictures[8:10], [0]))


def test_the_protocol_refuses_a_leaky_split(drawn):
    train, validation, test = drawn.splits[0]
    with pytest.raises(LeakError):
        run_protocol(
            "colour", replace(drawn, splits=(Split(train, validation, np.r_[test, train[0]]),))
        )


def test_the_cached_protocol_equals_plain_scikit_learn(drawn):
    scores = [
        clone(MEMORISER).fit(*drawn.take(train)).score(*drawn.take(test))
        for train, _, test in drawn.splits
    ]
    assert run_protocol(MEMORISER, drawn).accuracies == scores
    assert run_protocol(MEMORISER, drawn).accuracies == scores


def test_a_file_named_by_a_string_is_described_afresh_when_it_changes(tmp_path):
    name = str(tmp_path / "photo.png")
    for colour, expected in [("black", [1, 0]), ("white", [0, 1])]:
        Image.new("RGB", (8, 8), colour).save(name)
        assert feature_table(ColorFeatures(2, channels=1), [name]).tolist() == [expected]
        assert PictureSet("", [name], np.zeros(1), ("",)).pictures == [tmp_path / "photo.png"]


@pytest.mark.slow
def test_a_vocabulary_sees_training_pictures_only(drawn, monkeypatch):
    sampled, real = [], encoders.sample_blocks
    monkeypatch.setattr(encoders, "sample_blocks", lambda p, seed: sampled.append(p) or real(p))
    small = replace(drawn, splits=(Split(np.array([0, 4]), np.array([1]), np.array([2, 6])),))
    run_protocol(make_classifier("fisher").set_params(features__words=2), small)
    assert set(map(id, sampled)) == {id(drawn.pictures[0]), id(drawn.pictures[4])}


@pytest.mark.parametrize("never_tested", [True, False])
def test_splits_share_a_vocabulary_only_if_none_tests_its_pictures(
    drawn, monkeypatch, never_tested
):
    sampled, real = [], encoders.sample_blocks
    monkeypatch.setattr(encoders, "sample_blocks", lambda p, seed: sampled.append(p) or real(p))
    lists = np.array([[0, 4], [1, 5], [2, 6]])
    common = [0, 4] if never_tested else []
    splits = tuple(Split(np.array([*common, *lists[a]]), [], lists[3 - a]) for a in (1, 2))
    small = PictureSet("", drawn.pictures[:8], drawn.labels[:8], ("a", "b"), splits)
    run_protocol(make_classifier("words").set_params(features__words=2), small)
    expected = common or [1, 5, 2, 6]
    assert sorted(map(id, sampled)) == sorted(id(drawn.pictures[k]) for k in expected)


@pytest.mark.slow
def test_encoders_that_share_their_blocks_give_what_they_give_alone(drawn):
    pictures = drawn.pictures[:3]
    alone = [encoders.BagOfWords(4).fit(pictures), encoders.FisherFeatures(2).fit(pictures)]
    together = clone(alone)
    encoders.fit_together(together, pictures)
    vectors = encoders.describe_together(together, drawn.pictures[5])
    for encoder, vector in zip(alone, vectors, strict=True):
        np.testing.assert_allclose(vector, encoder.describe(drawn.pictures[5]), atol=1e-4)


def test_a_part_that_two_recipes_share_is_computed_once(drawn, monkeypatch, tmp_path):
    monkeypatch.setenv("HOGCOURSE_CACHE", str(tmp_path))
    both, colour = (make_classifier(recipe)[0] for recipe in ("article", "colour"))
    table = feature_table(both, drawn.pictures[:2])
    np.testing.assert_array_equal(table, both.transform(drawn.pictures[:2]))
    monkeypatch.setattr(ColorFeatures, "describe", None)  # calling it would now fail
    np.testing.assert_array_equal(feature_table(colour, drawn.pictures[:2]), table[:, 8100:])


def test_a_notebooks_function_runs_afresh_when_its_global_changes(drawn):
    notebook = {"__name__": "__main__", "keep": 0}
    exec("def some_columns(table): return table * keep", notebook)
    own_step = FunctionTransformer(notebook["some_columns"])
    model = make_pipeline(ColorFeatures(8), own_step, KNeighborsClassifier(1))
    assert run_protocol(model, drawn).accuracy == pytest.approx(1 / 12)
    notebook["keep"] = 1
    assert run_protocol(model, drawn).accuracy == run_protocol(MEMORISER, drawn).accuracy > 0.2


@pytest.mark.filterwarnings("error")
def test_the_forest_with_a_progress_bar_is_scikit_learns():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 4)), np.arange(30) % 3
    ours = article_forest().set_params(n_estimators=40, n_jobs=1)
    theirs = RandomForestClassifier(**ours.get_params()).fit(X, y)
    ours.fit(-X, y).fit(X, y)
    assert ours.get_params() == theirs.get_params()
    np.testing.assert_array_equal(ours.predict_proba(X), theirs.predict_proba(X))


@pytest.mark.slow
def test_tuned_is_the_balanced_recipe_with_the_winning_settings(drawn):
    one = replace(drawn, splits=drawn.splits[:1])
    (winner,) = best_settings(sweep_settings(one))
    model = make_classifier("balanced").set_params(features__shape=HOGExtractor(**winner._asdict()))
    assert list(run_protocol("tuned", one).predicted) == list(run_protocol(model, one).predicted)


@pytest.mark.slow
def test_settings_are_chosen_per_split_and_blind_to_test_pictures(drawn):
    assert best_settings({SETTINGS[0]: [0.9, 0.1], SETTINGS[1]: [0.5, 0.2]}) == SETTINGS[:2]
    one = replace(drawn, splits=drawn.splits[:1])
    pictures = [0 * p if k in one.splits[0].test else p for k, p in enumerate(one.pictures)]
    assert sweep_settings(one) == sweep_settings(replace(one, pictures=pictures))


@settings(max_examples=30)
@given(st.integers(1, 2000), st.floats(0, 1))
def test_interval_agrees_with_scipy(count, share):
    right = round(share * count)
    expected = binomtest(right, count).proportion_ci(method="wilson")
    np.testing.assert_allclose(wilson_interval(right / count, count), expected, atol=1e-4)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_balanced_accuracy_agrees_with_scikit_learn(rows):
    truth, predicted = np.array(rows).T
    result = replace(result_of(truth, range(len(rows))), truth=truth, predicted=predicted)
    expected = recall_score(truth, predicted, labels=np.unique(truth), average="macro")
    assert result.balanced_accuracy == pytest.approx(expected)


def test_asking_about_a_picture_again_adds_no_evidence():
    better, worse, pictures = [1, 1, 1, 0] * 25, [1, 0, 0, 1] * 25, list(range(100))
    once, twice = result_of(better, pictures), result_of(better * 2, pictures * 2)
    assert twice.interval == pytest.approx(once.interval)
    gain = once.gain_over(result_of(worse, pictures))
    assert gain == pytest.approx((0.25, 1.96 * np.std(np.subtract(better, worse)) / 10))
    assert twice.gain_over(result_of(worse * 2, pictures * 2)) == pytest.approx(gain)
    with pytest.raises(ValueError, match="different exams"):
        once.gain_over(twice)


def test_only_lessons_fall_back_on_the_practice_set(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))
    with pytest.raises(DataUnavailableError):
        load_flowers()
    flowers, notice = lesson_flowers()
    assert "PRACTICE SET" in notice
    assert "practice" in flowers.name
    np.testing.assert_array_equal(flowers.pictures, practice_flowers().pictures)
    for split in flowers.splits:
        assert sorted(np.concatenate(split)) == list(range(len(flowers.pictures)))


def test_without_the_extra_deep_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    deep.load_network.cache_clear()
    with pytest.raises(ImportError, match="pip install torch transformers"):
        make_classifier("deep").fit([np.eye(9), np.tri(9)], [0, 1])
    assert "deep" not in ladder_recipes()


@pytest.mark.slow
def test_offline_a_missing_network_is_a_clear_error():
    pytest.importorskip("transformers", reason="needs the deep extra")
    with pytest.raises(ValueError, match="HOGCOURSE_OFFLINE"):
        deep.DeepFeatures("not-on-this-computer").transform([np.eye(9)])
