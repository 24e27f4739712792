"""What a player may send, as marshmallow schemas. The API's bodies and the pages' forms are both checked by them."""
