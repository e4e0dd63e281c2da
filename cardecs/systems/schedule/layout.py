"""The systems of a stage that is only laid out. They load no Panda3D, Pillow or numpy."""

from cardecs.systems.authoring.game_systems import GAME_SYSTEMS
from cardecs.systems.layout.bowed_cards import nest_bowed_cards
from cardecs.systems.layout.camera import frame_table, orbit_camera, reserve_felt
from cardecs.systems.layout.chips import stack_chips
from cardecs.systems.layout.depth_order import raise_cards_in_order
from cardecs.systems.layout.hands import lay_out_hands
from cardecs.systems.layout.making_way import make_way_for_panel
from cardecs.systems.layout.portrait import suit_the_window
from cardecs.systems.layout.stacks import lay_out_stacks, measure_room, shape_stacks
from cardecs.systems.layout.window_plan import hold_buttons, plan_window
from cardecs.systems.layout.zones import lay_out_zones
from cardecs.systems.look.recolour import recolour_cards
from cardecs.systems.motion.pegs import move_pegs
from cardecs.systems.motion.snap import snap_to_rest
from cardecs.systems.motion.tuck_box import fit_tuck_boxes
from cardecs.systems.sync.advise import play_by_itself
from cardecs.systems.sync.announcements import end_holds, expire_bubbles
from cardecs.systems.sync.company import follow_the_company
from cardecs.systems.sync.curtain import ask_for_the_next_person, draw_the_curtain
from cardecs.systems.sync.messages import listen, tell_the_match, tell_the_player
from cardecs.systems.sync.race import follow_the_race
from cardecs.systems.sync.updates import apply_updates
from cardecs.systems.sync.winnable import await_a_winnable_deal

SYNC = (
    listen,
    await_a_winnable_deal,
    play_by_itself,
    follow_the_race,
    draw_the_curtain,
    end_holds,
    apply_updates,
    expire_bubbles,
    ask_for_the_next_person,
    follow_the_company,
    tell_the_player,
    tell_the_match,
)

LAYOUT = (
    hold_buttons,
    plan_window,
    suit_the_window,
    lay_out_zones,
    shape_stacks,
    stack_chips,
    measure_room,
    reserve_felt,
    fit_tuck_boxes,
    frame_table,
    make_way_for_panel,
    lay_out_stacks,
    lay_out_hands,
    nest_bowed_cards,
    raise_cards_in_order,
)

LAYOUT_SYSTEMS = (
    *SYNC,
    *LAYOUT,
    snap_to_rest,
    move_pegs,
    orbit_camera,
    recolour_cards,
    *GAME_SYSTEMS,
)
"""Each card is at rest as soon as its update is applied."""
