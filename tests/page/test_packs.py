import json
import re

from playwright.sync_api import expect

from tests.harness.api import ok


def from_a_file(visitor, title):
    page = visitor.opens_setup(title)
    page.get_by_label(re.compile("^(Content pack|Contenu)")).select_option(index=1)
    return page


def choose(visitor, file):
    field = visitor.page.get_by_label(visitor.say("Pack file", "Fichier de contenu"))
    field.set_input_files(file)
    expect(visitor.page.locator("form:valid")).to_be_visible()


def test_the_built_in_pack_is_downloaded_and_played_from_a_file(api, speaker, tmp_path):
    page = from_a_file(speaker, "Mariposas")
    with page.expect_download() as saved:
        speaker.button(re.compile("monarch-1")).click()
    text = saved.value.path().read_text()
    assert saved.value.suggested_filename == "monarch-1.json"
    assert json.loads(text) == ok(api.get("/v1/kinds/mariposas/packs/monarch-1"))
    (file := tmp_path / "pack.json").write_text(text, encoding="utf-8-sig")

    choose(speaker, file)

    assert ok(api.get(f"/v1/games/{speaker.starts()}"))["options"]["pack"] == json.loads(text)


def test_every_fault_is_given_by_its_cards_name_and_the_corrected_file_is_read_again(api, speaker, tmp_path):
    pack = ok(api.get("/v1/kinds/daybreak/packs/earth"))
    sound, faulty = json.dumps(pack), pack["local_projects"][10:15]
    for card in faulty:
        card["tags"] = ["unheard_of"]
    (file := tmp_path / "pack.json").write_text(json.dumps(pack))
    page = from_a_file(speaker, "Daybreak")
    speaker.tolerate("status of 422")

    choose(speaker, file)
    speaker.button(speaker.say("Start", "Commencer")).click()
    expect(page.locator(".refusal li")).to_contain_text([card["name"][speaker.language] for card in faulty])
    expect(page.locator(".refusal")).not_to_contain_text("(in ")

    file.write_text(sound)
    choose(speaker, file)
    expect(page.locator(".refusal")).to_have_count(0)
    assert ok(api.get(f"/v1/games/{speaker.starts()}"))["options"]["pack"] == json.loads(sound)


def refused_for_a_repeated_id(api, visitor, file):
    """Return the card that had the id first, and the card that repeats it."""
    pack = ok(api.get("/v1/kinds/daybreak/packs/earth"))
    first, second = pack["local_projects"][2:4]
    second["id"] = first["id"]
    file.write_text(json.dumps(pack))
    from_a_file(visitor, "Daybreak")
    visitor.tolerate("status of 422")
    choose(visitor, file)
    visitor.button(visitor.say("Start", "Commencer")).click()
    expect(visitor.page.locator(".refusal li")).to_have_count(1)
    return first, second


def test_a_repeated_id_names_each_of_its_cards_once(api, speaker, tmp_path):
    cards = refused_for_a_repeated_id(api, speaker, tmp_path / "pack.json")

    fault = speaker.page.locator(".refusal li").text_content()

    assert [fault.count(card["name"][speaker.language]) for card in cards] == [1, 1]
    assert "/local_projects" not in fault


def test_a_file_that_is_not_json_does_not_keep_the_faults_of_the_one_before(api, visitor, tmp_path):
    refused_for_a_repeated_id(api, visitor, file := tmp_path / "pack.json")
    field = visitor.page.get_by_label("Pack file")

    file.write_text('{"id":')
    field.set_input_files(file)

    expect(visitor.page.locator(".refusal")).to_have_count(0)
    assert field.evaluate("field => field.validationMessage").startswith("This is not a pack")
