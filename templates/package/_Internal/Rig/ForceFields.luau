--!strict
-- Finds a ForceField wherever Humanoid:TakeDamage does.

--- Whether `character`, its HumanoidRootPart or an ancestor below Workspace has a ForceField.
local function isProtected(character: Model): boolean
	local root = character:FindFirstChild("HumanoidRootPart")
	if root and root:FindFirstChildOfClass("ForceField") then
		return true
	end
	local ancestor: Instance? = character
	while ancestor and ancestor ~= workspace do
		if ancestor:FindFirstChildOfClass("ForceField") then
			return true
		end
		ancestor = ancestor.Parent
	end
	return false
end

return table.freeze({ isProtected = isProtected })
