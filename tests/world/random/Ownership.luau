-- Checks, on every frame, that each owner that the game has set is still in force.

local Ownership = {}

-- Records that the game has just given `root` to `client`, or to the server if that is nil.
function Ownership.expect(playground, root, client)
	table.insert(playground.ownerWrites, 1, { root = root, player = client and client.player })
end

-- Forgets what the game has set for `root`, as the engine does when it is anchored, welded or reset.
function Ownership.forget(playground, root)
	for index = #playground.ownerWrites, 1, -1 do
		if playground.ownerWrites[index].root == root then
			table.remove(playground.ownerWrites, index)
		end
	end
end

local function checkWrite(playground, write)
	local root, world = write.root, playground.world
	local hasDeadPlayer = false
	for _, client in world.clients do
		local ownRoot = client.character.HumanoidRootPart
		hasDeadPlayer = hasDeadPlayer
			or (
				client.character.Humanoid.Health <= 0
				and ownRoot.AssemblyRootPart == root.AssemblyRootPart
			)
	end
	if hasDeadPlayer or (write.player and not write.player.Parent) then
		return Ownership.forget(playground, root) -- the engine itself takes the body back
	elseif not root:CanSetNetworkOwnership() then
		return assert(not root.Anchored, `{root:GetFullName()} was anchored`)
	end
	local owner, isAutomatic = root:GetNetworkOwner(), root:GetNetworkOwnershipAuto()
	assert(
		owner == write.player and not isAutomatic,
		`the game gave {root:GetFullName()} to {write.player or "the server"}, `
			.. `but {owner or "the server"} has it (automatic: {isAutomatic})`
	)
	return nil
end

-- A player's character belongs to no other player, unless the game gave it away or welded it.
local function checkPlayerCharacter(playground, client)
	local character = client.character
	if playground.disown[character] or playground:pastOf(character).wasWelded then
		return
	end
	local root = character:FindFirstChild("HumanoidRootPart")
	local isFree = root and root:CanSetNetworkOwnership()
	assert(not isFree or root:GetNetworkOwnershipAuto(), `the owner of {character} was set`)
end

function Ownership.check(playground)
	for _, write in table.clone(playground.ownerWrites) do
		checkWrite(playground, write)
	end
	for _, client in playground.world.clients do
		checkPlayerCharacter(playground, client)
	end
end

return Ownership
