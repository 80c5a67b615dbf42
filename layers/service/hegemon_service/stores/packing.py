"""A JSON value as one compressed attribute, since a write is paid for by the KB."""

import zlib
from typing import Any

from pydantic_core import from_json, to_json

_SMALLEST_WINDOW_BITS = 12

# Text that games and log entries repeat, which zlib then refers to rather than stores. It keeps a
# game of six within 1 KB. Stored items cannot be read without these very bytes: never edit them.
_DICTIONARY = (
    rb'"turn_began","income","territories":"base":"continents":{},"total":"deployed","placements":'
    rb'"occupied","attack_ended","fortified","turn_ended","reason":"ended","round_started"'
    rb'{"events":[[,"battle",{"seat":"defender":"from":"","to":"","number":"massive":false,'
    rb'"reserve":1,"attacker_armies":"defender_armies":"attacker_dice":[3,6,1],"defender_dice":'
    rb'[2,6,1],"ties":"defender","rolls":[[["roll_count":1,"attacker_losses":"defender_losses":'
    rb'"conquered":false}]],"patch":{"version":['
    rb"\"turns\":\"daily\",\"sequential\",\"timezone\":\"America/\"Europe/\"turn_delay_hours\":"
    rb"\"bank_limit\":2,\"aanr\":true,\"boot_after\":\"unlocked\":true,\"starting_armies\":"
    rb"\"masa\":true,\"random_start\":true,\"unlimited_fortify\":true,\"airlift\":true,"
    rb"\"capital_bonus\":true,\"revolution\":true,\"ties\":\"bloodlust\",\"equalizer\","
    rb"\"fortress\":true,\"cards\":\"progressive\",\"fixed\",\"type1\",\"card_effect\":"
    rb"\"destruction\",\"reproduction\",\"confusion\",\"characters\":[\"hero\",\"flag\","
    rb"\"wings\",\"captain\"],\"fog\":true,\"anonymous\":true,\"team_size\":2,\"paranoia\":"
    rb"\"secret\",\"cutthroat\":true,\"scoreless\":true,\"premium\":true,\"no_newbies\":true,"
    rb"\"same_ip\":true,\"private\":true}"
    rb'{"id":"","version":,"seats":,"deleted":false,"created_at":,"moved_at":,"round":,"round_at":'
    rb',"deadline":,"first":0,"mover":0,"lock_seat":,"lock_since":,"lock_until":,"battles":'
    rb',"trades":0,"shuffles":0,"calm":0,"map":"classic","status":"active","options":"{}","seed":"'
    rb'","owners":[],"armies":[],"cards":[],"winners":[],"characters":[["hero",["flag",["wings",'
    rb'["captain",]],"votes":[],"1":[1,""eliminated","forfeited","open","deploy","attack","occupy"'
    rb'"fortify",1200,null,"playing","done",null,"pending",null,0,0,0,0,0,0,0,0,0,0,0,true,'
    rb'false,false,false,false,false],"2":[2,"'
)


def pack(value: Any) -> bytes:
    text = to_json(value)
    # For a game, clearing zlib's usual 256 KB of tables would take longer than compressing.
    reach = (len(_DICTIONARY) + len(text)).bit_length()
    bits = min(max(reach, _SMALLEST_WINDOW_BITS), zlib.MAX_WBITS)
    compressor = zlib.compressobj(wbits=-bits, memLevel=bits - 7, zdict=_DICTIONARY)
    return compressor.compress(text) + compressor.flush()


def unpack(packed: bytes) -> Any:
    return from_json(zlib.decompressobj(-zlib.MAX_WBITS, _DICTIONARY).decompress(packed))
