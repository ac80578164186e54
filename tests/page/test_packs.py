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
