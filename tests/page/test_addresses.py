"""The API reference, and addresses that lead nowhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.api import refused


def operation(page, name):
    block = page.locator(f".opblock[id$='-{name}']")
    block.locator(".opblock-summary-control").click()
    return block


def answer_of(block):
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table .response")


@pytest.mark.parametrize("address", ["/docs", "/docs/"])
def test_the_api_reference_makes_a_call_with_nothing_from_another_host(address, visitor):
    visitor.page.goto(address)

    expect(answer_of(operation(visitor.page, "listKinds"))).to_contain_text("photosynthesis")


def test_the_examples_in_the_api_reference_work_as_they_stand(api, visitor):
    game, page = api.create(), visitor.page
    game.play(4)
    page.goto("/docs")

    expect(answer_of(operation(page, "createGame"))).to_contain_text(re.compile("^201"))
    fork = operation(page, "forkGame")
    fork.get_by_placeholder("game_id").fill(game.id)
    expect(answer_of(fork)).to_contain_text(re.compile("^201"))


@pytest.mark.parametrize("address", ["/nothing", "/play/one/two"])
def test_a_browser_at_a_wrong_address_gets_a_page_that_leads_home(address, speaker):
    page, say = speaker.page, speaker.say
    speaker.tolerate("status of 404")

    assert page.goto(address).status == 404

    expect(page.get_by_role("main")).to_contain_text(say("nothing at this address", "rien à cette adresse"))
    page.get_by_role("link", name=say("Choose a game", "Choisir un jeu")).click()
    expect(page.locator(".shelf")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "accept"), [("/nothing", "*/*"), ("/v1/nothing", "text/html, */*;q=0.2")]
)
def test_a_program_at_a_wrong_address_gets_a_problem(address, accept, api):
    refused(api.get(address, headers={"Accept": accept}), 404, "not_found")
