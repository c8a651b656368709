--!strict
-- Whether the place uses server authority, from Workspace.AuthorityMode or the Authority setting.
-- A client also takes the server's value from each remote call.

local Rulebook = require("../Tuning/Rulebook")

local IS_SERVER_AUTHORITY_MODE = workspace.AuthorityMode == Enum.AuthorityMode.Server

local settings = Rulebook.current.Settings

local Authority = {}

--- Whether the server simulates everyone, and what a client writes is only a prediction.
function Authority.isServer(): boolean
	return IS_SERVER_AUTHORITY_MODE or settings.Authority == "Server"
end

function Authority.follow(isServer: boolean)
	settings.Authority = if isServer then "Server" else "Owner"
end

return table.freeze(Authority)
