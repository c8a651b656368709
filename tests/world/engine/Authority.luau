-- Roblox's server authority, in a world with `authority = "Server"`. README.md lists its rules.

local Classes = require("./Classes")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Node = require("./Node")

local Authority = {}

function Authority.isOn(peer)
	return peer.world.options.authority == "Server"
end

Classes.define("Workspace", {
	get = {
		AuthorityMode = function(space)
			return Datatypes.Enum.AuthorityMode[if Authority.isOn(space.peer)
				then "Server"
				else "Automatic"]
		end,
	},
})

-- A player's keys move the server's Humanoid.
function Authority.sendInput(client, walk)
	client.up:post("state", function()
		local character = client.playerNode.props.Character
		local humanoid = character and Node.childOfClass(character, "Humanoid")
		if humanoid then
			Node.set(humanoid, "walk", walk, true)
		end
	end)
end

-- After every script has run: no Transform that a client writes on its own character survives.
function Authority.rollBack(client)
	local character = client.localPlayer.props.Character
	local root = character and character.props.PrimaryPart
	for joint in root and Mechanism.of(root).motors or {} do
		Node.set(joint, "Transform", Datatypes.CFrame.identity)
	end
end

return Authority
